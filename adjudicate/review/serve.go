package review

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"
)

// Serve serves h on a loopback address until ctx is done, and then flushes it.
// An empty addr takes a free port. Ready is called with the page's URL.
func Serve(ctx context.Context, addr string, h *Handler, ready func(url string)) error {
	if addr == "" {
		addr = ":0"
	}
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return err
	} else if host == "" || host == "localhost" {
		host = "127.0.0.1"
	} else if !loopback(host) {
		return fmt.Errorf("%s is not a loopback address; the page has no login, so reach it from elsewhere through an SSH tunnel", addr)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return err
	}
	server := &http.Server{Handler: h, ReadHeaderTimeout: 10 * time.Second}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	ready("http://" + listener.Addr().String() + "/")
	select {
	case err = <-stopped:
	case <-ctx.Done():
		// Browsers hold spare connections open, so do not wait long.
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		server.Shutdown(grace)
	}
	server.Close()
	return errors.Join(err, h.Flush())
}
