package dataset

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bfcl/bfcl/internal/atomicfile"
)

// DownloadOptions say where a snapshot is kept and how it is fetched.
type DownloadOptions struct {
	CacheDir string       // by default, bfcl in the user's cache folder
	Client   *http.Client // by default, http.DefaultClient
}

// Download returns the folder that holds a snapshot, for [Open]. It fetches
// and verifies the files that the cache lacks, and then needs no network. A
// file appears in the cache whole or not at all.
func Download(ctx context.Context, s Snapshot, opts DownloadOptions) (dir string, err error) {
	return download(ctx, pins(), s, opts)
}

func download(ctx context.Context, sources map[Snapshot]source, s Snapshot, opts DownloadOptions) (string, error) {
	if _, err := s.Edition(); err != nil {
		return "", err
	}
	src := sources[s]
	if opts.CacheDir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("%w; pass a folder of BFCL_v* files instead (--data)", err)
		}
		opts.CacheDir = filepath.Join(cache, "bfcl")
	}
	dir, client := filepath.Join(opts.CacheDir, string(s)), cmp.Or(opts.Client, http.DefaultClient)

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for name, pin := range src.Files {
		if !strings.HasSuffix(name, ".json") {
			continue
		}
		path := filepath.Join(dir, strings.TrimPrefix(name, "data/"))
		group.Go(func() error {
			if data, err := os.ReadFile(path); err == nil && pin.verify(data) == nil {
				return nil
			}
			data, err := fetch(ctx, client, src.BaseURL+name, pin)
			if err != nil {
				return err
			}
			return atomicfile.Write(path, data)
		})
	}
	group.Go(func() error { return cacheWording(ctx, client, sources, s, filepath.Join(dir, wordingFile)) })
	if err := group.Wait(); err != nil {
		return "", fmt.Errorf("cannot download the %s data: %w\nTo work offline, copy the BFCL_v* files and possible_answer/ from %s into a folder, and pass that folder (--data)", s, err, src.BaseURL)
	}
	return dir, nil
}

func cacheWording(ctx context.Context, client *http.Client, sources map[Snapshot]source, s Snapshot, path string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	src := sources[s]
	if json.Unmarshal(src.Wording, &s) == nil {
		src = sources[s]
	}
	data, err := src.buildWording(func(name string) ([]byte, error) {
		return fetch(ctx, client, src.BaseURL+name, src.Files[name])
	})
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

func fetch(ctx context.Context, client *http.Client, url string, p pin) ([]byte, error) {
	const maxFile = 32 << 20 // the largest is under 4 MiB
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: HTTP status %d", url, resp.StatusCode)
	}
	data, err := io.ReadAll(io.LimitReader(resp.Body, maxFile))
	if err == nil {
		err = p.verify(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", url, err)
	}
	return data, nil
}
