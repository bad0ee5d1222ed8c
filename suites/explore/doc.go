// Package explore tests the commands `explore` and `shrink` through the real binary.
package explore
