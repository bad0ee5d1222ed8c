package existing

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

// Export is what is installed, for the commands that read a checkout.
type Export struct {
	// YAML has the Applications, sets, projects and settings, the autoscalers where apps deploy, and the metadata of objects that are OutOfSync.
	YAML []byte
	// Version is the release that the controller's image names, if it does.
	Version  string
	Warnings []string
}

// exporter collects an Export.
type exporter struct {
	*Connection
	objects  []unstructured.Unstructured
	warnings []string
}

// ReadExport can send nothing but GET. It reads no Secret.
func ReadExport(ctx context.Context, target Target) (export Export, err error) {
	e := &exporter{}
	if e.Connection, err = connect(ctx, target, guarded(refuseWrite)); err != nil {
		return export, err
	}
	installed, err := e.Read(ctx)
	if err != nil {
		return export, err
	}
	if err := e.addArgoObjects(ctx, installed.Settings.ReachOtherNamespaces()); err != nil {
		return export, err
	}
	if err := errors.Join(e.addLiveObjects(ctx), e.addSettings(ctx, installed)); err != nil {
		return export, err
	}
	documents := bytes.NewBufferString("# What is installed.\n")
	for _, object := range e.objects {
		document, err := yaml.Marshal(object.Object)
		if err != nil {
			return export, err
		}
		fmt.Fprintf(documents, "---\n%s", document)
	}
	return Export{YAML: documents.Bytes(), Version: installed.TaggedVersion(), Warnings: lists.Distinct(append(installed.Warnings, e.warnings...))}, nil
}

func refuseWrite(request *http.Request) error {
	return fmt.Errorf("%s %s was refused, since this command only reads", request.Method, request.URL.Path)
}

// addArgoObjects leaves out what a visiting run has made.
func (e *exporter) addArgoObjects(ctx context.Context, anyNamespace bool) error {
	for _, resource := range argoResources {
		objects := e.argoObjects(resource)
		if anyNamespace && resource == argocd.Applications.Resource {
			objects = e.Kube.Dynamic.Resource(argocd.Applications)
		}
		found, err := objects.List(ctx, metav1.ListOptions{LabelSelector: "!" + backend.RunLabel})
		if apierrors.IsNotFound(err) {
			continue
		} else if err != nil {
			return fmt.Errorf("read the %s: %w", resource, err)
		}
		for _, object := range found.Items {
			if object.GetNamespace() == e.Namespace || kube.Text(object.Object, "status", "controllerNamespace") == e.Namespace {
				object.SetManagedFields(nil)
				e.objects = append(e.objects, object)
			}
		}
	}
	return nil
}

func (e *exporter) addSettings(ctx context.Context, installed *Installation) error {
	for _, name := range []string{argocd.ConfigName, argocd.ParamsName, "argocd-rbac-cm"} {
		found, err := e.Kube.Dynamic.Resource(corev1.SchemeGroupVersion.WithResource("configmaps")).Namespace(e.Namespace).Get(ctx, name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			continue
		} else if err != nil {
			return fmt.Errorf("read Argo CD's settings: %w", err)
		}
		// These have what the controller's own flags put over them.
		if data := map[string]map[string]string{argocd.ConfigName: installed.Settings.Config, argocd.ParamsName: installed.Settings.Params}[name]; len(data) > 0 {
			err = unstructured.SetNestedStringMap(found.Object, data, "data")
		}
		if err != nil {
			return err
		}
		found.SetManagedFields(nil)
		e.objects = append(e.objects, *found)
	}
	return nil
}

// addLiveObjects reads those of the apps that deploy to this cluster.
func (e *exporter) addLiveObjects(ctx context.Context) error {
	var namespaces []string
	for _, object := range slices.Clone(e.objects) {
		app, err := argocd.Parse(object.Object)
		if err != nil || object.GetKind() != "Application" || app.Remote() {
			continue
		}
		for _, resource := range app.Status.Resources {
			namespaces = append(namespaces, resource.Namespace)
		}
		for _, resource := range app.OutOfSync() {
			if err := e.unlessHidden(resource.Kind, e.addWriters(ctx, resource)); err != nil {
				return err
			}
		}
	}
	for _, namespace := range lists.Where(lists.Sorted(namespaces), func(name string) bool { return name != "" }) {
		found, err := e.Kube.Dynamic.Resource(autoscalingv2.SchemeGroupVersion.WithResource("horizontalpodautoscalers")).Namespace(namespace).List(ctx, metav1.ListOptions{})
		if err == nil {
			e.objects = append(e.objects, found.Items...)
		} else if err := e.unlessHidden("HorizontalPodAutoscaler", err); err != nil {
			return err
		}
	}
	return nil
}

// addWriters keeps only who has written an object, and none of its content.
func (e *exporter) addWriters(ctx context.Context, resource argocd.Resource) error {
	// The last two would be taken for what the export is about.
	if resource.Kind == "Secret" || resource.Group == argocd.Applications.Group && resource.Namespace == e.Namespace || resource.Kind == "ConfigMap" && strings.HasPrefix(resource.Name, "argocd-") {
		return nil
	}
	objects, err := e.Kube.Objects(ctx, resource.GroupKind(), resource.Namespace)
	if err != nil {
		return err
	}
	live, err := objects.Get(ctx, resource.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	var kept unstructured.Unstructured
	kept.SetGroupVersionKind(live.GroupVersionKind())
	kept.SetNamespace(live.GetNamespace())
	kept.SetName(live.GetName())
	kept.SetManagedFields(lists.Map(live.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) metav1.ManagedFieldsEntry {
		return metav1.ManagedFieldsEntry{Manager: entry.Manager, Subresource: entry.Subresource}
	}))
	e.objects = append(e.objects, kept)
	return nil
}

// unlessHidden lets the command go on without a live object that is missing, or that the user may not read.
func (e *exporter) unlessHidden(kind string, err error) error {
	switch {
	case apierrors.IsForbidden(err):
		e.warnings = append(e.warnings, fmt.Sprintf("the user of the context may not read every live %s, so some were left out", kind))
	case err != nil && !apierrors.IsNotFound(err) && !errors.Is(err, kube.ErrUnknownKind):
		return fmt.Errorf("read a live %s: %w", kind, err)
	}
	return nil
}
