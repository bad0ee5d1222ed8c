package kind

import (
	"path"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argocd-conformance/argocd-conformance/internal/lists"
)

const (
	// commitServer is also the name of the Service at which the controller looks for it.
	commitServer     = "argocd-commit-server"
	commitServerPort = 8086
	// pluginsName is that of the ConfigMap with each plugin's file, and of its volume.
	pluginsName = "argocd-conformance-plugins"
)

// addSidecars runs the plugins and the commit server beside the repo-server, from its image and with its volumes.
// The stock manifests have neither.
func (p plan) addSidecars(pod *corev1.PodSpec) {
	sidecar := func(name string, ready corev1.ProbeHandler, args ...string) corev1.Container {
		c := *pod.Containers[0].DeepCopy()
		c.Name, c.Command, c.Args, c.Ports, c.ReadinessProbe, c.Resources = name, nil, args, nil, eagerProbe(ready), corev1.ResourceRequirements{}
		return c
	}
	if p.Hydrates() {
		listens := corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(commitServerPort)}}
		pod.Containers = append(pod.Containers, sidecar("commit-server", listens, commitServer))
	}
	for _, name := range lists.Keys(p.Settings.Plugins) {
		dir := path.Join("/plugins", name)
		listens := corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"test", "-S", "/home/argocd/cmp-server/plugins/" + name + ".sock"}}}
		plugin := sidecar("plugin-"+strconv.Itoa(len(pod.Containers)), listens, "argocd-cmp-server", "--config-dir-path="+dir)
		// A server empties its work folder as it starts.
		setEnv(&plugin, map[string]string{"ARGOCD_CMP_WORKDIR": "/tmp" + dir})
		plugin.VolumeMounts = append(plugin.VolumeMounts, corev1.VolumeMount{Name: pluginsName, SubPath: name, MountPath: dir + "/plugin.yaml"})
		pod.Containers = append(pod.Containers, plugin)
	}
	if len(p.Settings.Plugins) > 0 {
		files := &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: pluginsName}}
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: pluginsName, VolumeSource: corev1.VolumeSource{ConfigMap: files}})
	}
}

// withSidecarObjects adds the plugins' files and the commit server's Service. That replaces a chart's, whose own pod never runs.
func (p plan) withSidecarObjects(all objects) objects {
	if len(p.Settings.Plugins) > 0 {
		all = p.withData(all, "ConfigMap", pluginsName, p.Settings.Plugins)
	}
	if !p.Hydrates() {
		return all
	}
	service := &object{Object: map[string]any{"apiVersion": "v1", "kind": "Service", "spec": map[string]any{
		"selector": map[string]any{componentLabel: string(repoServer)}, "ports": []any{map[string]any{"port": int64(commitServerPort)}},
	}}}
	service.SetName(commitServer)
	service.SetNamespace(p.namespace)
	replaced := all.find("Service", commitServer)
	return append(slices.DeleteFunc(all, func(o *object) bool { return o == replaced }), service)
}
