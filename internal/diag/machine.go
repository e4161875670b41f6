package diag

import (
	"encoding/json"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

type jsonPlace struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

type jsonDiagnostic struct {
	Severity string `json:"severity"`
	Code     Code   `json:"code"`
	jsonPlace
	Hint  string      `json:"hint,omitempty"`
	Notes []jsonPlace `json:"notes,omitempty"`
}

// WriteJSON prints the report of a check in which the given number of roles compiled.
func WriteJSON(w io.Writer, list []Diagnostic, roles int) error {
	place := func(s Span, message string) jsonPlace {
		line, column := s.Position()
		return jsonPlace{s.Path(), line, column, message}
	}
	report := struct {
		Roles       int              `json:"roles"`
		Errors      int              `json:"errors"`
		Warnings    int              `json:"warnings"`
		Diagnostics []jsonDiagnostic `json:"diagnostics"`
	}{Roles: roles, Diagnostics: []jsonDiagnostic{}}
	report.Errors, report.Warnings = Count(list)
	for _, d := range list {
		out := jsonDiagnostic{Severity: d.Severity.String(), Code: d.Code, jsonPlace: place(d.Span, d.WholeMessage()), Hint: d.Hint}
		for _, n := range d.Notes {
			out.Notes = append(out.Notes, place(n.Span, n.Message))
		}
		report.Diagnostics = append(report.Diagnostics, out)
	}
	return writeIndented(w, report)
}

// WholeMessage returns the message with its hint, for readers that show one line.
func (d Diagnostic) WholeMessage() string {
	if d.Hint == "" {
		return d.Message
	}
	return d.Message + "; " + d.Hint
}

type object = map[string]any

// WriteSARIF prints diagnostics as SARIF 2.1.0, which code hosts show beside a change.
func WriteSARIF(w io.Writer, list []Diagnostic) error {
	var codes []Code
	rules, results := []object{}, []object{}
	for _, d := range list {
		if !slices.Contains(codes, d.Code) {
			codes, rules = append(codes, d.Code), append(rules, object{"id": d.Code})
		}
		result := object{"ruleId": d.Code, "level": d.Severity.String(), "message": object{"text": d.WholeMessage()}}
		if d.Span.File != nil {
			result["locations"] = []object{{"physicalLocation": sarifPlace(d.Span)}}
		}
		var related []object
		for i, n := range d.Notes {
			related = append(related, object{"id": i, "physicalLocation": sarifPlace(n.Span), "message": object{"text": n.Message}})
		}
		if related != nil {
			result["relatedLocations"] = related
		}
		results = append(results, result)
	}
	return writeIndented(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "throng", "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

func sarifPlace(s Span) object {
	uri := url.URL{Path: filepath.ToSlash(s.Path())}
	if filepath.IsAbs(s.Path()) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	line, column := s.Position()
	endLine, endColumn := Span{File: s.File, Start: s.End}.Position()
	return object{
		"artifactLocation": object{"uri": uri.String()},
		"region":           object{"startLine": line, "startColumn": column, "endLine": endLine, "endColumn": endColumn},
	}
}

func writeIndented(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
