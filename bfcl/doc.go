// Package bfcl grades function calling on the single-turn categories of the
// Berkeley Function Calling Leaderboard, with the official verdicts.
//
// A reply flows one way, through one package at each step:
//
//	case      dataset  loads or downloads questions and gold
//	request   bfcl     a [Task] renders it; [Generate] sends it to a [Model]
//	calls     decode   reads the reply, and never executes it
//	verdict   checker  compares the calls with gold
//	outcome   bfcl     [Assess] adds the audit flags
//	scores    scoring  rolls outcomes up and compares runs; report writes them
//
// [NewTask] joins a dataset, a [Protocol] and a checker, and any of the three
// can be your own. [Task.Grade] judges one reply, [GradeLines] a stream of them,
// and [Replay] whole recorded runs. [Adjudicate] takes the doubtful verdicts to
// people.
//
// To ask a model yourself, append the outcome of [Assess] for every case to a
// [scoring.Run], with [decode.OutageReply] for a request that failed.
//
// A wrong reply is a verdict, and so is a request that failed. An error always
// means that no verdict could be given.
package bfcl
