// Package argocd reads and drives Argo CD through the Kubernetes API, with small types that fit every release.
package argocd

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// cacheVersion ends every key of the controller's cache, in all releases from 1.8.3 on.
const cacheVersion = "1.8.3"

// ErrNoComparison is in the chain of the error for an app that the controller has no record of.
var ErrNoComparison = errors.New("the controller has cached no comparison")

// Cache is the address of an installation's Redis.
type Cache struct {
	Address  string
	Password string
}

// ManagedResource is the controller's own comparison of one object. States are JSON, and "null" where there is
// no object. The controller has masked the values of Secrets.
type ManagedResource struct {
	Group          string `json:"group"`
	Kind           string `json:"kind"`
	Namespace      string `json:"namespace"`
	Name           string `json:"name"`
	Hook           bool   `json:"hook"`
	Modified       bool   `json:"modified"`
	Target         string `json:"targetState"`
	Live           string `json:"liveState"`
	NormalizedLive string `json:"normalizedLiveState"`
	PredictedLive  string `json:"predictedLiveState"`
}

// ManagedResources reads the entry that argocd-server serves as an Application's managed-resources.
// An Application outside the installation's namespace is named NAMESPACE_NAME.
func (c Cache) ManagedResources(ctx context.Context, app string) ([]ManagedResource, error) {
	client := c.client()
	defer func() { _ = client.Close() }()
	key := "app|managed-resources|" + app + "|" + cacheVersion
	entry, err := client.Get(ctx, key+".gz").Bytes()
	if err == nil {
		entry, err = gunzip(entry)
	} else if errors.Is(err, redis.Nil) {
		entry, err = client.Get(ctx, key).Bytes()
	}
	if errors.Is(err, redis.Nil) {
		return nil, fmt.Errorf("%w of %s", ErrNoComparison, app)
	} else if err != nil {
		return nil, fmt.Errorf("read the controller's comparison of %s: %w", app, err)
	}
	var resources []ManagedResource
	return resources, json.Unmarshal(entry, &resources)
}

// Ping fails unless Redis answers, and takes the password.
func (c Cache) Ping(ctx context.Context) error {
	client := c.client()
	return errors.Join(client.Ping(ctx).Err(), client.Close())
}

func (c Cache) client() *redis.Client {
	return redis.NewClient(&redis.Options{
		Addr: c.Address, Password: c.Password, Protocol: 2, PoolSize: 1, DisableIdentity: true, ContextTimeoutEnabled: true,
	})
}

// The client would print what its errors already say.
func init() { logging.Disable() }

func gunzip(compressed []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	// Older releases flush the stream but never end it, so only the value may be read.
	var value json.RawMessage
	err = json.NewDecoder(reader).Decode(&value)
	return value, err
}
