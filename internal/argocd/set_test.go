package argocd

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func TestAWriteThatLostARaceIsNoFailureOfASet(t *testing.T) {
	for message, fails := range map[string]bool{
		`Operation cannot be fulfilled on applications.argoproj.io "web": the object has been modified; please try again`: false,
		`Application.argoproj.io "Web" is invalid`: true,
	} {
		g, set := NewWithT(t), &unstructured.Unstructured{Object: map[string]any{"status": map[string]any{"conditions": []any{
			map[string]any{"type": "ErrorOccurred", "status": "True", "reason": "UpdateApplicationError", "message": message},
		}}}}
		set.SetAnnotations(map[string]string{setRefreshAnnotation: "true"})
		reason, _ := SetFailure(set)
		g.Expect([]bool{reason != "", Regenerated(set)}).To(HaveEach(fails), message)
	}
}
