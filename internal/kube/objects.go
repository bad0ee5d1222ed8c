package kube

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
)

// EnsureNamespace creates a namespace unless it exists.
func (c *Client) EnsureNamespace(ctx context.Context, name string) error {
	_, err := c.Typed.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return fmt.Errorf("create namespace %s: %w", name, err)
	}
	return nil
}

// ForceDelete deletes an object whatever finalizers it has. One that is gone already is no error.
func ForceDelete(ctx context.Context, objects dynamic.ResourceInterface, name string) error {
	err := objects.Delete(ctx, name, metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)})
	if err == nil {
		_, err = objects.Patch(ctx, name, types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{})
	}
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

// Condition returns the status and message of one of an object's conditions, and nothing where there is none.
func Condition(object *unstructured.Unstructured, conditionType string) (status, message string) {
	if object == nil {
		return "", ""
	}
	for _, condition := range Mappings(object.Object, "status", "conditions") {
		if condition["type"] == conditionType {
			return Text(condition, "status"), Text(condition, "message")
		}
	}
	return "", ""
}

// Definitions is where CustomResourceDefinitions are served.
var Definitions = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}

// AwaitDefinition returns a CustomResourceDefinition once it is established, or its names are refused.
func (c *Client) AwaitDefinition(ctx context.Context, name string) (*unstructured.Unstructured, error) {
	return Await(ctx, c.Dynamic.Resource(Definitions), name, func(live *unstructured.Unstructured) bool {
		established, _ := Condition(live, "Established")
		accepted, _ := Condition(live, "NamesAccepted")
		return established == "True" || accepted == "False"
	})
}

// AwaitServed returns once objects of a newly defined kind can be listed. No event announces that.
func (c *Client) AwaitServed(ctx context.Context, definition map[string]any) error {
	kind := Text(definition, "spec", "names", "kind") + "." + Text(definition, "spec", "group")
	return wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		objects, err := c.Objects(ctx, kind, metav1.NamespaceDefault)
		if err == nil {
			_, err = objects.List(ctx, metav1.ListOptions{Limit: 1})
		}
		if errors.Is(err, ErrUnknownKind) || apierrors.IsNotFound(err) {
			return false, nil
		}
		return true, err
	})
}

// ServerVersion has no "v" and no build suffix.
func (c *Client) ServerVersion() (string, error) {
	info, err := c.Typed.Discovery().ServerVersion()
	if err != nil {
		return "", fmt.Errorf("read the API server's version: %w", err)
	}
	version, _, _ := strings.Cut(strings.TrimPrefix(info.GitVersion, "v"), "+")
	return version, nil
}

// ParseVersion reads a resource version, which rises with every write to a cluster.
func ParseVersion(text string) (uint64, error) {
	version, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the resource version %q gives no order to events", text)
	}
	return version, nil
}
