package kube

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
)

// redefinable goes on listing and watching a kind whose definition moves it to another API version.
type redefinable struct {
	dynamic.ResourceInterface
	client          *Client
	kind, namespace string
}

func (r redefinable) List(ctx context.Context, options metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	return whereServed(ctx, r, dynamic.ResourceInterface.List, options)
}

func (r redefinable) Watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	return whereServed(ctx, r, dynamic.ResourceInterface.Watch, options)
}

func whereServed[T any](
	ctx context.Context, r redefinable, call func(dynamic.ResourceInterface, context.Context, metav1.ListOptions) (T, error), options metav1.ListOptions,
) (T, error) {
	try := func() (nothing T, err error) {
		kind, err := r.client.Resolve(ctx, r.kind)
		if errors.Is(err, ErrUnknownKind) {
			return nothing, apierrors.NewNotFound(schema.GroupResource{Resource: r.kind}, "")
		} else if err != nil {
			return nothing, err
		}
		return call(r.client.At(kind, r.namespace), ctx, options)
	}
	if result, err := try(); !apierrors.IsNotFound(err) {
		return result, err
	}
	r.client.forget(r.kind)
	return try()
}
