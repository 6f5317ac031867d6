package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"

	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/examples/internal/cli"
	"github.com/bfcl/bfcl/scoring"
)

// A source finds the two runs and their data.
type source struct{ cli.Runs }

func (s *source) register(flags *flag.FlagSet) {
	s.Data.Register(flags)
	s.Data.RegisterCategories(flags)
	s.Protocols.Register(flags)
}

func (s *source) open(ctx context.Context, dirs []string) (dataset.Dataset, []bfcl.Recording, error) {
	if dirs == nil && s.Data.Given() {
		return nil, nil, errors.New("BASE and NEW are missing; leave out the data flags too for the embedded sample")
	} else if dirs == nil {
		data, all, err := s.Open(ctx)
		if err != nil {
			return nil, nil, err
		}
		return data, all[:2], nil // sample-fc and sample-fc-faulty-server
	}
	var pair []bfcl.Recording
	for _, dir := range dirs {
		found, err := bfcl.FindRecordings(dir)
		if err != nil {
			return nil, nil, err
		} else if len(found) > 1 {
			return nil, nil, fmt.Errorf("%s holds %d runs; give one model's folder, such as %s", dir, len(found), filepath.Join(dir, found[len(found)-1].Model))
		}
		pair = append(pair, found[0])
	}
	if a, b := pair[0].Edition, pair[1].Edition; a != b {
		return nil, nil, fmt.Errorf("%w: %s is %s and %s is %s", scoring.ErrDifferentData, dirs[0], a, dirs[1], b)
	}
	if model := pair[0].Model; model == pair[1].Model { // tell them apart by their paths
		for i, dir := range dirs {
			if pair[i].Model = filepath.Clean(dir); filepath.Base(pair[i].Model) != model {
				pair[i].Model = filepath.Join(dir, model)
			}
		}
	}
	if err := s.Protocols.Apply(pair); err != nil {
		return nil, nil, err
	}
	data, err := s.Data.Open(ctx, pair[0].Edition)
	return data, pair, err
}
