package existing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

// passwordSecret is where the controller takes the password of its Redis from, or nil.
func (i *Installation) passwordSecret() *corev1.SecretKeySelector {
	if container := i.container(controller); container != nil {
		return cmp.Or(variableOf(container, "REDIS_PASSWORD").ValueFrom, &corev1.EnvVarSource{}).SecretKeyRef
	}
	return nil
}

// reachCache opens a way to the controller's Redis, for as long as life lasts. Only the entries of our own apps are read from it.
func (h *Host) reachCache(life context.Context) (cache argocd.Cache, err error) {
	ctx, cancel := context.WithTimeout(life, answerLimit)
	defer cancel()
	container := h.container(controller)
	if container == nil {
		return cache, errors.New("the controller runs out of sight")
	}
	if from := h.passwordSecret(); from != nil {
		secret, err := h.Kube.Typed.CoreV1().Secrets(h.Namespace).Get(ctx, from.Name, metav1.GetOptions{})
		if err != nil {
			return cache, err
		}
		cache.Password = string(secret.Data[from.Key])
		redact.LearnPasswords(map[string]any{"password": cache.Password})
	}
	address := cmp.Or(optionOf(container, "REDIS_SERVER", "redis"), h.Settings.Params["redis.server"], "argocd-redis")
	name := address[:strings.IndexAny(address+":", ".:")]
	service, err := h.Kube.Typed.CoreV1().Services(h.Namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return cache, errors.New("it is not a Service of Argo CD's namespace")
	}
	selector := labels.SelectorFromSet(service.Spec.Selector)
	i := slices.IndexFunc(h.pods, func(pod corev1.Pod) bool { return !selector.Empty() && selector.Matches(labels.Set(pod.Labels)) })
	if i < 0 {
		return cache, fmt.Errorf("the Service %s has no pod that is ready", name)
	}
	const redisPort = 6379
	if cache.Address, err = h.Kube.Forward(life, &h.pods[i], redisPort); err != nil {
		return cache, err
	}
	return cache, cache.Ping(ctx)
}
