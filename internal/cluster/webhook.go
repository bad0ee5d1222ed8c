package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// probeLabel marks the ConfigMap whose dry run shows that a webhook is active.
const probeLabel = "argocd-conformance/probe"

// Mutation returns an object as it should be stored.
type Mutation func(object map[string]any) (map[string]any, error)

type patchOperation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}

// AddWebhook mutates every object of a kind that is created or updated in a namespace.
// It returns, once a dry run has shown the webhook to be active, a function that removes it.
func (s *services) AddWebhook(ctx context.Context, namespace, kind string, mutate Mutation) (func(context.Context) error, error) {
	target, err := s.kube.Resolve(ctx, kind)
	if err != nil {
		return nil, err
	}
	if !target.Namespaced {
		return nil, fmt.Errorf("%s is cluster-scoped, so a webhook on it would reach other scenarios; name a namespaced kind", kind)
	}
	name := fmt.Sprintf("argocd-conformance-%d", s.serial.Add(1))
	s.webhooks.Store(name, mutate)
	probe := s.webhook("probe", name, namespace, "", "configmaps")
	probe.ObjectSelector = &metav1.LabelSelector{MatchLabels: map[string]string{probeLabel: name}}
	configurations := s.kube.Typed.AdmissionregistrationV1().MutatingWebhookConfigurations()
	_, err = configurations.Create(ctx, &registrationv1.MutatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Webhooks:   []registrationv1.MutatingWebhook{s.webhook("mutate", name, namespace, target.Resource.Group, target.Resource.Resource), probe},
	}, metav1.CreateOptions{})
	if err != nil {
		return nil, fmt.Errorf("register a webhook: %w", err)
	}
	remove := func(ctx context.Context) error { return configurations.Delete(ctx, name, metav1.DeleteOptions{}) }
	if err := s.awaitActive(ctx, namespace, name); err != nil {
		return nil, errors.Join(err, remove(ctx))
	}
	return remove, nil
}

func (s *services) webhook(role, name, namespace, group, resource string) registrationv1.MutatingWebhook {
	return registrationv1.MutatingWebhook{
		Name: role + ".argocd-conformance.invalid",
		ClientConfig: registrationv1.WebhookClientConfig{
			CABundle: s.caBundle,
			Service:  &registrationv1.ServiceReference{Namespace: Namespace, Name: serviceName, Port: &s.port, Path: new("/mutate/" + name)},
		},
		Rules: []registrationv1.RuleWithOperations{{
			Operations: []registrationv1.OperationType{registrationv1.Create, registrationv1.Update},
			Rule:       registrationv1.Rule{APIGroups: []string{group}, APIVersions: []string{"*"}, Resources: []string{resource}},
		}},
		NamespaceSelector:       &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: namespace}},
		FailurePolicy:           new(registrationv1.Fail),
		SideEffects:             new(registrationv1.SideEffectClassNone),
		TimeoutSeconds:          new(int32(30)),
		AdmissionReviewVersions: []string{"v1"},
	}
}

// awaitActive has to poll: nothing announces that the API server has loaded a configuration.
func (s *services) awaitActive(ctx context.Context, namespace, name string) error {
	probe := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{probeLabel: name}}}
	var last error
	err := wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, registrationLimit, true, func(ctx context.Context) (bool, error) {
		var answer *corev1.ConfigMap
		answer, last = s.kube.Typed.CoreV1().ConfigMaps(namespace).Create(ctx, probe,
			metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldManager: kube.FieldManager})
		return last == nil && answer.Data["answered"] == name, nil
	})
	if err != nil {
		return fmt.Errorf("the webhook never became active: %w", errors.Join(err, last))
	}
	return nil
}

func (s *services) serveAdmission(w http.ResponseWriter, r *http.Request) {
	var review admissionv1.AdmissionReview
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil || review.Request == nil {
		http.Error(w, "not an admission review", http.StatusBadRequest)
		return
	}
	response := &admissionv1.AdmissionResponse{UID: review.Request.UID}
	if patch, err := s.admit(r.PathValue("name"), review.Request.Object.Raw); err != nil {
		response.Result = &metav1.Status{Message: err.Error()}
	} else {
		response.Allowed, response.Patch, response.PatchType = true, patch, new(admissionv1.PatchTypeJSONPatch)
	}
	writeJSON(w, admissionv1.AdmissionReview{TypeMeta: review.TypeMeta, Response: response})
}

func (s *services) admit(name string, raw []byte) ([]byte, error) {
	mutate, found := s.webhooks.Load(name)
	if !found {
		return nil, fmt.Errorf("no webhook %s", name)
	}
	var identity metav1.PartialObjectMetadata
	var before map[string]any
	if err := errors.Join(json.Unmarshal(raw, &identity), json.Unmarshal(raw, &before)); err != nil {
		return nil, err
	}
	if identity.Labels[probeLabel] != "" {
		return json.Marshal([]patchOperation{{"add", "/data", map[string]string{"answered": name}}})
	}
	after, err := mutate.(Mutation)(before)
	if err != nil {
		return nil, err
	}
	return json.Marshal([]patchOperation{{"replace", "", after}})
}
