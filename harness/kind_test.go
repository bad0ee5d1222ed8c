//go:build kind

package harness_test

import "testing"

func TestClusterOnKind(t *testing.T) { testCluster(t, "kind") }
