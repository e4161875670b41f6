package scenario

import (
	"encoding/xml"
	"fmt"
	"io"
	"path/filepath"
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

// WriteJUnit prints trials as JUnit XML, which CI services show as test results.
func WriteJUnit(to io.Writer, trials []*Trial) error {
	suite := junitSuite{Name: "throng", Tests: len(trials)}
	for _, t := range trials {
		c := junitCase{Name: t.Name, Class: filepath.ToSlash(filepath.Dir(t.Path)), File: filepath.ToSlash(t.Path), Time: fmt.Sprintf("%.3f", t.Took.Seconds())}
		switch outcome := (&junitOutcome{t.Headline(), t.Details()}); {
		case t.Err != nil:
			c.Error = outcome
			suite.Errors++
		case t.First != nil:
			c.Failure = outcome
			suite.Failures++
		case t.Untested || t.Interrupted:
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
