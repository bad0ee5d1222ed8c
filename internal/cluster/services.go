package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// Namespace holds the harness's own objects.
const Namespace = "argocd-conformance"

const serviceName = "harness"

// services is the HTTPS server that the API server calls for the metrics API and for admission webhooks.
type services struct {
	kube     *kube.Client
	http     *http.Server
	port     int32
	caBundle []byte

	mu       sync.Mutex
	loads    map[workload]load
	webhooks sync.Map
	serial   atomic.Int64
}

// startServices serves, and returns once the cluster holds the metrics API to be available.
func startServices(ctx context.Context, cluster backend.Cluster, client *kube.Client) (*services, error) {
	secure, caBundle, err := backend.SelfSignedServer(serviceName + "." + Namespace + ".svc")
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(cluster.Info().ListenIP, "0"))
	if err != nil {
		return nil, fmt.Errorf("serve the metrics API: %w", err)
	}
	port := listener.Addr().(*net.TCPAddr).Port
	s := &services{kube: client, port: int32(port), loads: map[workload]load{}, caBundle: caBundle}
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+metricsPath, s.serveDiscovery)
	mux.HandleFunc("GET "+metricsPath+"/namespaces/{namespace}/pods", s.servePodMetrics)
	mux.HandleFunc("POST /mutate/{name}", s.serveAdmission)
	s.http = &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0), TLSConfig: secure}
	go func() { _ = s.http.ServeTLS(listener, "", "") }()

	err = client.EnsureNamespace(ctx, Namespace)
	if err == nil {
		err = backend.Publish(ctx, client, Namespace, serviceName, cluster.Info().HarnessHost, port)
	}
	if err == nil {
		err = s.registerMetrics(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close stops serving.
func (s *services) Close() error { return s.http.Close() }

func writeJSON[T any](w http.ResponseWriter, body T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body)
}
