package timeline

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
)

// link is the state of a watch's latest request.
type link struct {
	request int
	// Neither is true while a request is due or under way.
	open, refused bool
	// whole is a version up to which the watch had delivered everything when it last ended.
	whole uint64
}

// open starts a watch that resumes by itself, and keeps its link up to date.
func (r *Recorder) open(scope Scope, from string) (watch.Interface, error) {
	return watchtools.NewRetryWatcherWithContext(r.ctx, from, &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, resume metav1.ListOptions) (watch.Interface, error) {
			options := scope.options(resume.ResourceVersion)
			options.AllowWatchBookmarks = true
			last := r.link(scope.Key)
			request := last.request + 1
			r.setLink(scope.Key, link{request: request, whole: last.whole})
			watcher, err := scope.Objects.Watch(ctx, options)
			r.setLink(scope.Key, link{request: request, open: err == nil, refused: err != nil, whole: last.whole})
			if err != nil {
				return nil, err
			}
			return onEnd(watcher, func(failed bool) {
				if !failed {
					r.mu.Lock()
					last.whole = r.whole
					r.mu.Unlock()
				}
				r.setLink(scope.Key, link{request: request, whole: last.whole})
			}), nil
		},
	})
}

func (r *Recorder) link(key Key) link {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.links[key]
}

// setLink ignores late news of an earlier request.
func (r *Recorder) setLink(key Key, to link) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if to.request >= r.links[key].request {
		r.links[key] = to
		r.announce()
	}
}

// onEnd passes a watch's events on, and calls ended when there will be no more.
func onEnd(watcher watch.Interface, ended func(failed bool)) watch.Interface {
	events := make(chan watch.Event)
	proxy := watch.NewProxyWatcher(events)
	go func() {
		<-proxy.StopChan()
		watcher.Stop()
	}()
	go func() {
		defer close(events)
		failed := false
		defer func() { ended(failed) }()
		for event := range watcher.ResultChan() {
			failed = event.Type == watch.Error
			select {
			case events <- event:
			case <-proxy.StopChan():
				return
			}
		}
	}()
	return proxy
}
