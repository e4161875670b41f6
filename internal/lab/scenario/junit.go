package scenario

import (
	"encoding/xml"
	"fmt"
	"io"
	"path/filepath"
	"time"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// Outcome is how a test ended.
type Outcome uint8

// The outcomes.
const (
	Passed Outcome = iota
	Failed
	NotRun // for an error
	Skipped
)

// Case is a test of any sort, as a report shows it.
type Case struct {
	Name, Path        string
	Outcome           Outcome
	Headline, Details string
	Took              time.Duration
}

// Case sums the trial up.
func (t *Trial) Case() Case {
	c := Case{t.Name, t.Path, Passed, t.Headline(), t.Details(), t.Took}
	switch {
	case t.Err != nil:
		c.Outcome = NotRun
	case t.First != nil:
		c.Outcome = Failed
	case t.Untested || t.Interrupted:
		c.Outcome = Skipped
	}
	return c
}

// WriteJUnit prints tests as JUnit XML, which CI services show as test results.
func WriteJUnit(to io.Writer, cases []Case) error {
	suite := junitSuite{Name: "throng", Tests: len(cases)}
	for _, t := range cases {
		c := junitCase{Name: t.Name, Class: filepath.ToSlash(filepath.Dir(t.Path)), File: filepath.ToSlash(t.Path), Time: fmt.Sprintf("%.3f", t.Took.Seconds())}
		switch outcome := (&junitOutcome{t.Headline, t.Details}); t.Outcome {
		case NotRun:
			c.Error = outcome
			suite.Errors++
		case Failed:
			c.Failure = outcome
			suite.Failures++
		case Skipped:
			c.Skipped = outcome
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, c)
	}
	data, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   junitSuite
	}{Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(to, "%s%s\n", xml.Header, data)
	}
	return err
}
