// Package compatibility holds the program to the names that it has published.
package compatibility
