package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/internal/sample"
)

// Runs is the flags that choose recorded runs and their data.
type Runs struct {
	Data      Data
	Dir       string
	Protocols Protocols
	models    []string
}

// Register adds the data flags, --test-category, --result-dir, --model and --protocol.
func (r *Runs) Register(flags *flag.FlagSet) {
	r.Data.Register(flags)
	r.Data.RegisterCategories(flags)
	r.Protocols.Register(flags)
	flags.StringVar(&r.Dir, "result-dir", "", "`folder` of model folders, or one model's folder")
	flags.Func("model", "`models` to grade, separated by commas (default: all)", func(names string) error {
		r.models = append(r.models, names)
		return nil
	})
}

// IsSample reports whether [Runs.Open] gives the embedded sample.
func (r *Runs) IsSample() bool { return r.Dir == "" && !r.Data.Given() }

// Open finds the runs and loads their data: the embedded sample, if no flag names either.
func (r *Runs) Open(ctx context.Context) (data dataset.Dataset, recordings []bfcl.Recording, err error) {
	switch {
	case r.IsSample():
		recordings, err = bfcl.FindRecordingsFS(sample.Results(), SampleName)
	case r.Dir == "":
		err = errors.New("--result-dir is missing; leave out the data flags too for the embedded sample")
	default:
		recordings, err = bfcl.FindRecordings(r.Dir)
	}
	if err == nil {
		err = r.Protocols.Apply(recordings)
	}
	if err == nil {
		recordings, err = r.choose(recordings)
	}
	if err != nil {
		return nil, nil, err
	}
	if r.IsSample() {
		data, err = r.Data.Sample()
	} else {
		data, err = r.Data.Open(ctx, recordings[0].Edition)
	}
	return data, recordings, err
}

func (r *Runs) choose(recordings []bfcl.Recording) ([]bfcl.Recording, error) {
	if r.models == nil {
		return recordings, nil
	}
	var names List
	for _, value := range r.models {
		if _, err := find(recordings, value); err == nil {
			names = append(names, value) // a name may have a comma in it
		} else {
			names.Set(value)
		}
	}
	if len(names) == 0 {
		return nil, errors.New("--model names no model; leave it out to grade all")
	}
	for _, name := range names {
		if _, err := find(recordings, name); err != nil {
			return nil, fmt.Errorf("--model: %w", err)
		}
	}
	return slices.DeleteFunc(recordings, func(rec bfcl.Recording) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return isModel(rec, name) })
	}), nil
}

// isModel also takes org/model for the folder org_model, as the official command
// does, and the folder's name for a run that is named by its path.
func isModel(rec bfcl.Recording, name string) bool {
	return rec.Model == filepath.Clean(name) || filepath.Base(rec.Model) == bfcl.ModelFolder(name)
}

func find(recordings []bfcl.Recording, name string) (found []*bfcl.Recording, _ error) {
	var names []string
	for i, rec := range recordings {
		if names = append(names, rec.Model); isModel(rec, name) {
			found = append(found, &recordings[i])
		}
	}
	if found == nil {
		return nil, fmt.Errorf("there is no run of %q; there are %s", name, strings.Join(names, ", "))
	}
	return found, nil
}

// Protocols is the --protocol flag of commands that grade recorded runs.
type Protocols struct {
	all     bfcl.Protocol
	byModel []modelProtocol
}

type modelProtocol struct {
	model    string
	protocol bfcl.Protocol
}

// Register adds --protocol.
func (p *Protocols) Register(flags *flag.FlagSet) {
	const usage = "prompt, fc, fc-dotted, hermes, xlam or llama: `NAME` for every run, or MODEL=NAME, repeated, for one (default: as recorded, or told from the replies)"
	flags.Func("protocol", usage, func(value string) error {
		at := strings.LastIndexByte(value, '=')
		protocol, err := bfcl.ParseProtocol(value[at+1:])
		if at < 0 {
			p.all = protocol
		} else {
			p.byModel = append(p.byModel, modelProtocol{value[:at], protocol})
		}
		return err
	})
}

// Apply sets the protocols that were given.
func (p *Protocols) Apply(recordings []bfcl.Recording) error {
	for i := 0; i < len(recordings) && p.all != ""; i++ {
		recordings[i].Protocol = p.all
	}
	for _, m := range p.byModel {
		found, err := find(recordings, m.model)
		if err != nil {
			return fmt.Errorf("--protocol: %w", err)
		}
		for _, rec := range found {
			rec.Protocol = m.protocol
		}
	}
	return nil
}
