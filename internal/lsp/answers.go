package lsp

import (
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lsp/desk"
	"github.com/throng/throng/internal/pack"
)

// at returns the document and the offset that a request is about. The document is nil if it is of no pack, or too large.
func (s *server) at(p *protocol.TextDocumentPositionParams) (*document, int) {
	if d := s.documents[p.TextDocument.URI]; d != nil && d.project != nil && len(d.whole) <= pack.MaxFileSize {
		return d, d.offset(p.Position)
	}
	return nil, 0
}

func markdown(text string) *protocol.MarkupContent {
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}
}

var (
	offerKinds = map[desk.OfferKind]protocol.CompletionItemKind{desk.AKey: protocol.CompletionItemKindProperty, desk.AWord: protocol.CompletionItemKindEnumMember,
		desk.AName: protocol.CompletionItemKindReference, desk.AFunction: protocol.CompletionItemKindFunction}
	inSnippet = strings.NewReplacer(`\`, `\\`, "$", `\$`)
)

func (s *server) complete(p *protocol.CompletionParams) any {
	list := &protocol.CompletionList{Items: []protocol.CompletionItem{}}
	d, offset := s.at(&p.TextDocumentPositionParams)
	if d == nil {
		return list
	}
	c := d.project.Complete(d.path, offset)
	replaced, quote := d.stretch(c.Start, c.End), ""
	if strings.HasPrefix(d.whole[c.Start:c.End], `"`) { // editors match all that is replaced
		quote = `"`
	}
	for _, o := range c.Offers {
		edit := &protocol.TextEdit{Range: replaced, NewText: o.Before + o.After}
		item := protocol.CompletionItem{Label: o.Label, Kind: offerKinds[o.Kind], TextEdit: edit, FilterText: protocol.NewOptional(quote + o.Label + quote),
			SortText: protocol.NewOptional(map[bool]string{true: "0", false: "1"}[o.Required] + strings.Replace(o.Label, "_", "~", 1))}
		if s.snippets && o.After != "" {
			item.InsertTextFormat, edit.NewText = protocol.InsertTextFormatSnippet, inSnippet.Replace(o.Before)+"$0"+inSnippet.Replace(o.After)
		}
		if o.Detail != "" {
			item.Detail = protocol.NewOptional(o.Detail)
		}
		if o.Doc != "" {
			item.Documentation = markdown(o.Doc)
		}
		if c.Comma > 0 {
			item.AdditionalTextEdits = []protocol.TextEdit{{Range: d.stretch(c.Comma, c.Comma), NewText: ","}}
		}
		list.Items = append(list.Items, item)
	}
	return list
}

func (s *server) hover(p *protocol.HoverParams) any {
	d, offset := s.at(&p.TextDocumentPositionParams)
	if d == nil {
		return nil
	}
	l := s.locator(d.project)
	h := d.project.Hover(d.path, offset, func(at diag.Span) string {
		to := l.locate(at)
		return fmt.Sprintf("%s#L%d", to.URI, to.Range.Start.Line+1)
	})
	if h.Markdown == "" {
		return nil
	}
	return &protocol.Hover{Contents: markdown(h.Markdown), Range: new(d.stretch(h.Start, h.End))}
}

func (s *server) definitions(p *protocol.DefinitionParams) any {
	return s.locations(&p.TextDocumentPositionParams, (*desk.Desk).Definitions)
}

func (s *server) references(p *protocol.ReferenceParams) any {
	return s.locations(&p.TextDocumentPositionParams, func(d *desk.Desk, path string, offset int) []diag.Span {
		return d.References(path, offset, p.Context.IncludeDeclaration)
	})
}

func (s *server) locations(p *protocol.TextDocumentPositionParams, find func(*desk.Desk, string, int) []diag.Span) []protocol.Location {
	list := []protocol.Location{}
	if d, offset := s.at(p); d != nil {
		l := s.locator(d.project)
		for _, at := range find(d.project.Desk, d.path, offset) {
			list = append(list, l.locate(at))
		}
	}
	return list
}
