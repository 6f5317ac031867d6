package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/bfcl/openai"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/examples/internal/cli"
)

type flags struct {
	data     cli.Data
	sample   bool
	protocol bfcl.Protocol
	options  []bfcl.Option
	endpoint openai.Config
	run      bfcl.GenerateOptions
}

func parseFlags(stderr io.Writer, args []string) (*flags, error) {
	f := &flags{endpoint: openai.Config{APIKey: os.Getenv("OPENAI_API_KEY"), Header: http.Header{}}}
	set := flag.NewFlagSet("generate", flag.ContinueOnError)
	f.data.Register(set)
	f.data.RegisterCategories(set)
	set.BoolVar(&f.sample, "sample", false, "ask the small embedded sample, to try an endpoint")
	set.StringVar(&f.endpoint.BaseURL, "base-url", "", "`URL` of an OpenAI-compatible API, such as http://localhost:8000/v1; the key is read from OPENAI_API_KEY")
	set.StringVar(&f.endpoint.Model, "model", "", "the model's `name` at the endpoint")
	set.StringVar(&f.run.ResultDir, "result-dir", "", "`folder` that gets the model's folder (default result, or result-sample with --sample)")
	set.IntVar(&f.run.Workers, "num-threads", bfcl.DefaultWorkers, "requests in flight")
	set.BoolVar(&f.run.Adopt, "adopt", false, "resume results that another harness made with the same protocol, wording and settings")
	set.BoolVar(&f.endpoint.Stream, "stream", false, "ask for streamed responses")
	set.StringVar(&f.endpoint.ExtraBody, "extra-body", "", "`JSON` object of more body fields, such as '{\"max_tokens\": 512}'")
	set.Func("timeout", "`limit` on each try of a request, such as 90s (default 5m)", f.setTimeout)
	set.IntVar(&f.endpoint.Retries, "retries", openai.DefaultRetries, "further tries of a failed request")
	set.Func("protocol", "`prompt`, fc or fc-dotted (default: that of the run being resumed, or fc)", func(name string) (err error) {
		f.protocol, err = bfcl.ParseProtocol(name)
		return err
	})
	set.Func("temperature", "a `number`, or none to leave it out (default 0.001)", f.setTemperature)
	set.Func("wording", "JSON `file` of prompt text, or builtin, in place of the data's own", f.setWording)
	var headers []string // checked later, since package flag quotes a bad value
	set.Func("header", "extra `'Name: value'` for each request; may be repeated", func(h string) error {
		headers = append(headers, h)
		return nil
	})
	_, err := cli.Parse(set, stderr, args)
	for _, h := range headers { // before err, which would quote a value that the shell split off
		name, value, _ := strings.Cut(h, ":")
		if value == "" || strings.EqualFold(value, "Bearer") {
			return nil, errors.New("--header must look like 'Name: value', in quotes")
		}
		f.endpoint.Header.Add(strings.TrimSpace(name), value)
	}
	switch {
	case err != nil && !json.Valid([]byte(cmp.Or(f.endpoint.ExtraBody, "{}"))): // split likewise
		return nil, errors.New(`--extra-body must be JSON in quotes, such as '{"max_tokens": 512}'`)
	case err != nil:
		return nil, err
	case f.run.Workers < 1:
		return nil, errors.New("--num-threads must be above 0")
	case f.endpoint.Retries < 0:
		return nil, errors.New("--retries cannot be negative")
	case f.sample && f.data.Given():
		return nil, errors.New("--sample is the data, so it cannot go with --data, --snapshot or --custom")
	case f.endpoint.Retries == 0:
		f.endpoint.Retries = -1
	}
	if f.sample { // apart, since its answers would keep the real run out of the folder
		f.run.ResultDir = cmp.Or(f.run.ResultDir, "result-sample")
	}
	f.run.ResultDir = cmp.Or(f.run.ResultDir, "result")
	f.run.Name, f.run.Categories = f.endpoint.Model, f.data.Categories
	return f, nil
}

func (f *flags) setTemperature(text string) error {
	if f.endpoint.OmitTemperature = strings.EqualFold(text, "none"); f.endpoint.OmitTemperature {
		return nil
	}
	t, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return errors.New("it must be a number, or none")
	}
	f.endpoint.Temperature = &t
	return nil
}

func (f *flags) setTimeout(text string) (err error) {
	if f.endpoint.Timeout, err = time.ParseDuration(text); err != nil {
		f.endpoint.Timeout, err = time.ParseDuration(text + "s")
	}
	if err != nil || f.endpoint.Timeout <= 0 {
		return errors.New("it must be a time above 0, such as 90, 90s or 5m")
	}
	return nil
}

func (f *flags) setWording(path string) (err error) {
	w := dataset.BuiltinWording()
	if path != "builtin" {
		w, err = dataset.ReadWording(path)
	}
	f.options = []bfcl.Option{bfcl.WithWording(w)}
	return err
}
