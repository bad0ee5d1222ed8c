package kube

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
)

// Await returns the first state of an object that done accepts. An object that does not exist is nil.
func Await(ctx context.Context, objects dynamic.ResourceInterface, name string, done func(*unstructured.Unstructured) bool) (last *unstructured.Unstructured, _ error) {
	err := AwaitAll(ctx, objects, metav1.ListOptions{FieldSelector: "metadata.name=" + name}, func(current map[types.UID]*unstructured.Unstructured) bool {
		last = nil
		for _, object := range current {
			last = object
		}
		return done(last)
	})
	return last, err
}

// AwaitAll shows done every state of the selected objects, until it accepts one. Unlike an informer, it fails if the server does.
func AwaitAll[Object metav1.Object, List runtime.Object](ctx context.Context, client interface {
	List(context.Context, metav1.ListOptions) (List, error)
	Watch(context.Context, metav1.ListOptions) (watch.Interface, error)
}, selection metav1.ListOptions, done func(map[types.UID]Object) bool) error {
	for {
		list, err := client.List(ctx, selection)
		if err != nil {
			return errors.Join(context.Cause(ctx), err)
		}
		current, from := map[types.UID]Object{}, selection
		// Neither call fails for a list.
		from.ResourceVersion, _ = meta.NewAccessor().ResourceVersion(list)
		items, _ := meta.ExtractList(list)
		for _, item := range items {
			current[item.(Object).GetUID()] = item.(Object)
		}
		if done(current) {
			return nil
		}
		watcher, err := client.Watch(ctx, from)
		if err != nil {
			return errors.Join(context.Cause(ctx), err)
		}
		if follow(watcher, current, done) {
			return nil
		}
	}
}

func follow[Object metav1.Object](watcher watch.Interface, current map[types.UID]Object, done func(map[types.UID]Object) bool) bool {
	defer watcher.Stop()
	for event := range watcher.ResultChan() {
		object, ok := event.Object.(Object)
		if !ok || event.Type == watch.Error {
			break
		}
		current[object.GetUID()] = object
		if event.Type == watch.Deleted {
			delete(current, object.GetUID())
		}
		if done(current) {
			return true
		}
	}
	return false
}
