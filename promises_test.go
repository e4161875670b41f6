package throng_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

// exported lists the package's API: a line for each name, field and method.
func exported(t *testing.T) (lines []string) {
	path, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.Export}}", ".").Output()
	if err != nil {
		t.Skip("the go command cannot list the package: ", err)
	}
	library, err := importer.ForCompiler(token.NewFileSet(), "gc", func(string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(string(path)))
	}).Import(module)
	if err != nil {
		t.Fatal(err)
	}
	var spell func(types.Type) string
	spellAll := func(list *types.Tuple) string {
		var all []string
		for v := range list.Variables() {
			all = append(all, spell(v.Type()))
		}
		return "(" + strings.Join(all, ", ") + ")"
	}
	spell = func(of types.Type) string { // the names of parameters are no promise
		if f, ok := of.(*types.Signature); ok {
			return "func" + map[bool]string{true: "..."}[f.Variadic()] + spellAll(f.Params()) + " " + spellAll(f.Results())
		}
		return types.TypeString(of, types.RelativeTo(library))
	}
	add := func(name string, what any) { lines = append(lines, fmt.Sprint(name, " ", what)) }
	for _, name := range library.Scope().Names() {
		o := library.Scope().Lookup(name)
		if !o.Exported() {
			continue
		} else if c, ok := o.(*types.Const); ok {
			add(name, spell(c.Type())+" = "+c.Val().String())
			continue
		} else if _, ok := o.(*types.TypeName); !ok {
			add(name, spell(o.Type()))
			continue
		}
		switch under := o.Type().Underlying().(type) {
		case *types.Struct:
			add(name, "struct")
			for f := range under.Fields() {
				if f.Exported() {
					add(name+"."+f.Name(), spell(f.Type()))
				}
			}
		case *types.Interface:
			add(name, "interface")
		default:
			add(name, spell(under))
		}
		for _, receiver := range []types.Type{o.Type(), types.NewPointer(o.Type())} {
			for m := range types.NewMethodSet(receiver).Methods() {
				if m.Obj().Exported() && !strings.Contains(strings.Join(lines, "\n"), "\n"+name+"."+m.Obj().Name()+" ") {
					add(name+"."+m.Obj().Name(), spell(m.Type()))
				}
			}
		}
	}
	return lines
}

func TestTheAPIOnlyGrows(t *testing.T) {
	api := exported(t)
	for _, line := range api {
		if strings.Contains(line, "/internal/") {
			t.Errorf("an internal type is exported: %s", line)
		}
	}
	testkit.Promised(t, "testdata/promises", api)
}
