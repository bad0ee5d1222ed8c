package kube

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"
	"k8s.io/streaming/pkg/httpstream"
)

// Forward returns a loopback address that leads to a pod's port for as long as life lasts.
// client-go's forwarder would end, with all its connections, as soon as the pod reset one of them.
func (c *Client) Forward(life context.Context, pod *corev1.Pod, port int32) (string, error) {
	t := &tunnel{port: int(port), dial: func() (httpstream.Connection, error) { return c.dialPod(life, pod) }}
	// Later failures show only as closed connections, so the first is made where it can be reported.
	if _, _, err := t.connection(); err != nil {
		return "", fmt.Errorf("forward a port to %s: %w", pod.Name, err)
	}
	listener, err := new(net.ListenConfig).Listen(life, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	context.AfterFunc(life, func() { _ = listener.Close() })
	go t.serve(listener)
	return listener.Addr().String(), nil
}

func (c *Client) dialPod(life context.Context, pod *corev1.Pod) (httpstream.Connection, error) {
	transport, upgrader, err := spdy.RoundTripperFor(c.config)
	if err != nil {
		return nil, err
	}
	url := c.Typed.CoreV1().RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("portforward").URL()
	request, err := http.NewRequestWithContext(life, http.MethodPost, url.String(), nil)
	if err != nil {
		return nil, err
	}
	connection, _, err := spdy.NegotiateStreaming(upgrader, &http.Client{Transport: transport}, request, portforward.PortForwardProtocolV1Name)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(life, func() { _ = connection.Close() })
	return connection, nil
}

// tunnel carries TCP connections to one port of a pod, as streams of one connection to the API server.
type tunnel struct {
	port int
	dial func() (httpstream.Connection, error)

	mu       sync.Mutex
	shared   httpstream.Connection
	requests int
}

func (t *tunnel) serve(listener net.Listener) {
	for {
		local, err := listener.Accept()
		if err != nil {
			return
		}
		go t.carry(local)
	}
}

// connection dials again if the last one has ended. It also returns a number for the next request.
func (t *tunnel) connection() (_ httpstream.Connection, request int, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.requests++
	if t.shared != nil {
		select {
		case <-t.shared.CloseChan():
		default:
			return t.shared, t.requests, nil
		}
	}
	t.shared, err = t.dial()
	return t.shared, t.requests, err
}

// carry returns once the pod has no more to send. The client learns of any failure by the end of its connection.
func (t *tunnel) carry(local net.Conn) {
	defer func() { _ = local.Close() }()
	connection, request, err := t.connection()
	if err != nil {
		return
	}
	open := func(streamType string) (httpstream.Stream, error) {
		headers := http.Header{}
		headers.Set(corev1.StreamType, streamType)
		headers.Set(corev1.PortHeader, strconv.Itoa(t.port))
		headers.Set(corev1.PortForwardRequestIDHeader, strconv.Itoa(request))
		return connection.CreateStream(headers)
	}
	problems, err := open(corev1.StreamTypeError)
	if err != nil {
		return
	}
	defer connection.RemoveStreams(problems)
	_ = problems.Close()
	// A stream that nobody reads would hold up the others.
	go func() { _, _ = io.Copy(io.Discard, problems) }()
	data, err := open(corev1.StreamTypeData)
	if err != nil {
		return
	}
	defer connection.RemoveStreams(data)
	go func() {
		_, _ = io.Copy(data, local)
		_ = data.Close()
	}()
	_, _ = io.Copy(local, data)
	_ = data.Reset()
}
