package toolchain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/buildinfo"
)

const (
	githubAPIHost    = "api.github.com"
	maxSmallDownload = 64 << 20
)

// notFoundError is a server's answer 404.
type notFoundError struct{ url string }

func (e notFoundError) Error() string { return e.url + " was not found" }

// Download returns a small file, and does not cache it.
func (t *Toolchain) Download(ctx context.Context, address string) (content []byte, err error) {
	err = t.get(ctx, address, func(body io.Reader) (err error) {
		content, err = io.ReadAll(io.LimitReader(body, maxSmallDownload+1))
		if len(content) > maxSmallDownload {
			return fmt.Errorf("it is larger than %d MiB", maxSmallDownload>>20)
		}
		return err
	})
	return content, err
}

// get hands the body at address to read. A slow download may take any time, but one that stalls fails.
func (t *Toolchain) get(ctx context.Context, address string, read func(io.Reader) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(t.stallLimit, func() { cancel(fmt.Errorf("the server sent nothing for %s", t.stallLimit)) })
	defer watchdog.Stop()

	request, err := t.newRequest(ctx, address)
	if err != nil {
		return err
	}
	shown := request.URL.Redacted()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("%w (check the network, or set HTTPS_PROXY or %s)", err, MirrorVariable)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusNotFound {
		return notFoundError{shown}
	}
	if err = refusal(response); err == nil {
		err = read(watchedReader{response.Body, func() { watchdog.Reset(t.stallLimit) }})
	}
	if err != nil {
		return fmt.Errorf("get %s: %w", shown, err)
	}
	return nil
}

func (t *Toolchain) newRequest(ctx context.Context, address string) (*http.Request, error) {
	target, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	if t.mirror != nil {
		query := target.RawQuery
		target = t.mirror.JoinPath(target.Host, target.EscapedPath())
		target.RawQuery = query
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "argocd-conformance/"+buildinfo.Version())
	if token := os.Getenv(tokenVariable); token != "" && target.Scheme == "https" && target.Host == githubAPIHost {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	return request, nil
}

// refusal explains any answer but success.
func refusal(response *http.Response) error {
	exhausted := response.Header.Get("X-RateLimit-Remaining") == "0" || response.Header.Get("Retry-After") != ""
	switch status := response.StatusCode; {
	case status == http.StatusOK:
		return nil
	case status == http.StatusTooManyRequests, status == http.StatusForbidden && exhausted:
		cure := "try again later"
		if reset, err := strconv.ParseInt(response.Header.Get("X-RateLimit-Reset"), 10, 64); err == nil {
			cure = "try again after " + time.Unix(reset, 0).UTC().Format("15:04 MST")
		}
		if request := response.Request; request.Header.Get("Authorization") == "" && request.URL.Host == githubAPIHost {
			cure += ", or set " + tokenVariable + " for a higher one"
		}
		return errors.New("the server's rate limit is used up: " + cure)
	case status == http.StatusUnauthorized && response.Request.URL.Host == githubAPIHost:
		return errors.New("GitHub rejected " + tokenVariable + ": renew or unset it")
	default:
		return errors.New("the server answered " + response.Status)
	}
}

type watchedReader struct {
	io.Reader
	onRead func()
}

func (r watchedReader) Read(buffer []byte) (int, error) {
	defer r.onRead()
	return r.Reader.Read(buffer)
}
