package existing

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/lists"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

// The keys of the timers.
const (
	reconcileKey = "timeout.reconciliation"
	waveDelayKey = "controller.sync.wave.delay.seconds"
	selfHealKey  = "controller.self.heal.timeout.seconds"
	backOffKey   = "controller.self.heal.backoff.timeout.seconds"
	factorKey    = "controller.self.heal.backoff.factor"
	longestKey   = "controller.self.heal.backoff.cap.seconds"
)

// controllerOptions are the settings that an operator, or a patch, gives the controller past the ConfigMaps.
var controllerOptions = []struct{ key, variable, flag string }{
	{reconcileKey, "ARGOCD_RECONCILIATION_TIMEOUT", "app-resync"},
	{waveDelayKey, "ARGOCD_SYNC_WAVE_DELAY", ""},
	{selfHealKey, "ARGOCD_APPLICATION_CONTROLLER_SELF_HEAL_TIMEOUT_SECONDS", "self-heal-timeout-seconds"},
	{backOffKey, "ARGOCD_APPLICATION_CONTROLLER_SELF_HEAL_BACKOFF_TIMEOUT_SECONDS", "self-heal-backoff-timeout-seconds"},
	{factorKey, "ARGOCD_APPLICATION_CONTROLLER_SELF_HEAL_BACKOFF_FACTOR", "self-heal-backoff-factor"},
	{longestKey, "ARGOCD_APPLICATION_CONTROLLER_SELF_HEAL_BACKOFF_CAP_SECONDS", "self-heal-backoff-cap-seconds"},
	{"controller.sync.timeout.seconds", "ARGOCD_APPLICATION_CONTROLLER_SYNC_TIMEOUT", "sync-timeout"},
	{"controller.diff.server.side", "ARGOCD_APPLICATION_CONTROLLER_SERVER_SIDE_DIFF", "server-side-diff-enabled"},
	{"controller.resource.health.persist", "ARGOCD_APPLICATION_CONTROLLER_PERSIST_RESOURCE_HEALTH", "persist-resource-health"},
}

func overlayController(settings argocd.Settings, container *corev1.Container) {
	for _, option := range controllerOptions {
		keys := settings.Params
		if option.key == reconcileKey {
			keys = settings.Config
		}
		if value := optionOf(container, option.variable, option.flag); value != "" {
			keys[option.key] = value
		}
	}
}

// optionOf is empty unless a container has the flag, or a value of its own for the variable. A bare flag is "true".
func optionOf(container *corev1.Container, variable, flag string) string {
	line := strings.Join(slices.Concat(container.Command, container.Args), " ")
	if given := regexp.MustCompile(`--` + flag + `(?:[= ]([^-\s]\S*)|\s|$)`).FindStringSubmatch(line); given != nil && flag != "" {
		return cmp.Or(given[1], "true")
	}
	return variableOf(container, variable).Value
}

func variableOf(container *corev1.Container, name string) corev1.EnvVar {
	for _, variable := range slices.Backward(container.Env) {
		if variable.Name == name {
			return variable
		}
	}
	return corev1.EnvVar{}
}

// timersOf leaves a timer nil where it is the release's own. Argo CD too passes over a value that it cannot read.
func timersOf(settings argocd.Settings) argocd.Timers {
	read := func(text string) *time.Duration {
		for _, unit := range []string{"", "s"} {
			if duration, err := time.ParseDuration(text + unit); err == nil {
				return &duration
			}
		}
		return nil
	}
	// The retry policy is each Application's own, so a guest may keep it short.
	timers := argocd.Timers{
		Name: argocd.InstalledTimers, Retry: argocd.FastTimers().Retry, Reconcile: read(settings.Config[reconcileKey]), WaveDelay: read(settings.Params[waveDelayKey]),
	}
	stock := argocd.StockBackOff()
	seconds := func(key string, usual time.Duration) time.Duration {
		return *cmp.Or(read(settings.Params[key]), &usual)
	}
	factor, _ := strconv.Atoi(settings.Params[factorKey])
	switch backOff := (argocd.BackOff{
		Fixed: seconds(selfHealKey, stock.Fixed), First: seconds(backOffKey, stock.First), Longest: seconds(longestKey, stock.Longest), Factor: cmp.Or(factor, stock.Factor),
	}); {
	case backOff.First == 0:
		timers.SelfHeal = &backOff.Fixed
	case backOff != stock:
		timers.BackOff = &backOff
	}
	return timers
}

var (
	// bearsOnSync leaves out logins, addresses, links, logs and the web interface, which a team may not want to publish either.
	bearsOnSync = regexp.MustCompile(`^(application|resource|timeout|controller|reposerver|applicationsetcontroller|kustomize|helm|jsonnet|cluster)\.|^(installationID|globalProjects)$`)
	cosmetic    = regexp.MustCompile(`\.(log\.\w+|links|actions\..*)$`)
	// plainValue cannot be a secret or a tenant's name.
	plainValue = regexp.MustCompile(`^(|true|false|\d{1,5}|(\d+[hms])+|label|annotation|annotation\+label|normal|strict|sync|create-(only|update|delete))$`)
)

// differences lists the settings that bear on sync, and are not as in the release's own manifests.
func differences(installed, stock argocd.Settings) []report.Setting {
	compare := func(configMap string, installed, stock map[string]string) (found []report.Setting) {
		for _, key := range lists.Keys(installed, stock) {
			value, set := installed[key]
			usual, usuallySet := stock[key]
			// An empty parameter is the same as none, but an empty key of argocd-cm may be an empty list.
			if !bearsOnSync.MatchString(key) || cosmetic.MatchString(key) || sameValue(value, usual) && (set == usuallySet || configMap == argocd.ParamsName) {
				continue
			}
			if value = strings.TrimSpace(value); !set {
				value = report.Unset
			} else if !plainValue.MatchString(value) {
				value = report.NotShown
			}
			found = append(found, report.Setting{In: configMap, Key: key, Value: value})
		}
		return found
	}
	return append(compare(argocd.ConfigName, installed.Config, stock.Config), compare(argocd.ParamsName, installed.Params, stock.Params)...)
}

// sameValue looks past the comments and the layout of a value that is YAML, which a chart does not keep.
func sameValue(a, b string) bool {
	first, firstErr := yaml.YAMLToJSON([]byte(a))
	second, secondErr := yaml.YAMLToJSON([]byte(b))
	return a == b || firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}
