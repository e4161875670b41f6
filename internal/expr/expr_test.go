package expr

import (
	"slices"
	"strings"
	"testing"
)

type scope []string

var (
	names  = scope{"health", "blocked", "Name_2", "Foods"}
	values = []Value{NumberOf(0.5), BoolOf(true), StringOf("wolf"), ListOf(StringOf("hay"))}
)

func (s scope) Names() []string { return s }

func (s scope) Lookup(name string) (int, Type) {
	if i := slices.Index(s, name); i >= 0 {
		return i, values[i].Type
	}
	return 0, Invalid
}

type loadedDice float64

func (d loadedDice) Float() float64 { return float64(d) }

var rules = []struct{ rule, source, want string }{
	{"numbers have three forms", "[1, .5, 2e3, 2E-1]", "[1, 0.5, 2000, 0.2]"},
	{"text takes either quote", `['a', "b'"]`, `["a", "b'"]`},
	{"a backslash takes the next character literally", `'\n\'\\'`, `"n'\\"`},
	{"PI is a constant", "PI", "3.14159265359"},
	{"a list holds any expressions", "[health * 2, max(1, 2)]", "[1, 2]"},
	{"a list may be empty", "[]", "[]"},
	{"names have letters, digits and _", "Name_2", `"wolf"`},
	{"unary operators stack", "[- -1, +1, ~5, -~5]", "[1, 1, -6, 6]"},
	{"unary binds tighter than **", "-2**2", "4"},
	{"** groups to the right", "2**3**2", "512"},
	{"** binds tighter than *", "2*3**2", "18"},
	{"a root can be whole", "9**.5 == 3", "true"},
	{"* / % bind tighter than + -", "1+2*3-8/4+7%4", "8"},
	{"the others group to the left", "[8-4-2, 8/4/2, 7%4*2]", "[2, 1, 6]"},
	{"+ binds tighter than <", "1+1<3", "true"},
	{"< binds tighter than ==", "1<2 == 2>1", "true"},
	{"& binds tighter than ^", "6^3&1", "7"},
	{"^ binds tighter than |", "1|1^1", "1"},
	{"== binds tighter than &&", "false && false == false", "false"},
	{"&& binds tighter than ||", "true || true && false", "true"},
	{"parentheses come first", "(1+2)*3", "9"},
	{"comparisons", "[1<1, 1<=1, 1>1, 1>=1, 1==1, 1!=1]", "[false, true, false, true, true, false]"},
	{"equality takes booleans too", "!blocked != true", "true"},
	{"division keeps the fraction", "1/2", "0.5"},
	{"% keeps the dividend's sign", "[-7%3, 7%-3, 5.5%2]", "[-1, 1, 1.5]"},
	{"bit operators work on integers", "[5.9&7, -1.9|0, 1e30|0, 0/0|0]", "[5, -1, 2147483647, 0]"},
	{"min and max", "[min(1, 2), max(1, 2)]", "[1, 2]"},
	{"isEmpty", "[isEmpty(''), isEmpty(Name_2)]", "[true, false]"},
	{"an empty list is of any type", "isEmptyStringArray([]) && isEmptyNumberArray([])", "true"},
	{"other lists are not empty", "isEmptyStringArray(Foods) || isEmptyNumberArray([0])", "false"},
	{"makeRange doubles a number", "makeRange(3)", "[3, 3]"},
	{"random numbers come from the dice", "[random(), randomInRange(10, 30)]", "[0.25, 15]"},
}

func mustCompile(t *testing.T, source string) *Expr {
	t.Helper()
	e, err := Compile(source, names)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return e
}

func TestRules(t *testing.T) {
	for _, tt := range rules {
		t.Run(tt.rule, func(t *testing.T) {
			if got := mustCompile(t, tt.source).Eval(values, loadedDice(0.25)); got.Format() != tt.want {
				t.Errorf("%s = %s, want %s", tt.source, got.Format(), tt.want)
			}
		})
	}
}

var mistakes = []struct{ source, marked, message, hint string }{
	{"", "", "the expression ends where a value should follow", ""},
	{"(1", "(1", "the expression ends where ) should follow", ""},
	{"1 2", "2", "expected an operator, not 2", ""},
	{"[1,]", "]", "expected a value, not ]", ""},
	{"min(1 2)", "2", "expected , or ), not 2", ""},
	{"1.2.3", "1.2.3", "1.2.3 is not a number that can be used", ""},
	{`1 + 'a\`, `'a\`, "this text has no closing quote", ""},
	{"helth < 1", "helth", `unknown name "helth"`, `did you mean "health"?`},
	{"True", "True", `unknown name "True"`, `did you mean "true"?`},
	{"isempty('')", "isempty", `unknown function "isempty"`, `did you mean "isEmpty"?`},
	{"min(1)", "min(1)", "min takes 2 values, not 1", ""},
	{"makeRange(1, 2, 3)", "makeRange(1, 2, 3)", "makeRange takes 1 value, not 3", ""},
	{"random(1)", "random(1)", "random takes no values, not 1", ""},
	{"'a' + 'b'", "'a'", "+ needs a number, but this is text", "texts cannot be joined or compared"},
	{"Name_2 == 'b'", "Name_2", "== needs a number, but this is text", "texts cannot be joined or compared"},
	{"true == 1", "1", "== needs true or false, but this is a number", ""},
	{"!(1 + 2)", "(1 + 2)", "! needs true or false, but this is a number", ""},
	{"1 & 1 == 1", "1 == 1", "& needs a number, but this is true or false", ""},
	{"true && 1 | 2", "1 | 2", "&& needs true or false, but this is a number", ""},
	{"isEmptyNumberArray(Foods)", "Foods", "isEmptyNumberArray needs a list of numbers, but this is a list of texts", ""},
	{"[1, 'a']", "'a'", "a list holds only numbers, only texts or only true and false", ""},
	{"[[1]]", "[1]", "a list holds only numbers, only texts or only true and false", ""},
	{"Foods[0]", "[", "expected an operator, not [", "lists cannot be indexed"},
	{"blocked ? 1 : 2", "?", `unexpected "?"`, "there is no ?: operator"},
	{"health = 1", "=", `unexpected "="`, "equality is =="},
	{"Foods.length", ".", `unexpected "."`, "there are no fields or methods"},
}

func TestMistakes(t *testing.T) {
	for _, tt := range mistakes {
		_, err := Compile(tt.source, names)
		if err == nil || tt.source[err.Start:err.End] != tt.marked || err.Message != tt.message || err.Hint != tt.hint {
			t.Errorf("got %#v, want %q", err, tt)
		}
	}
}

func TestLengthIsLimited(t *testing.T) {
	longest := strings.Repeat("-", MaxLength-1) + "1"
	if got := mustCompile(t, longest).Eval(nil, nil); got.Num != -1 {
		t.Errorf("got %v, want -1", got.Num)
	}
	if _, err := Compile("-"+longest, nil); err == nil || !strings.Contains(err.Error(), "limit of 4096") {
		t.Errorf("got %v", err)
	}
}

func TestAnExpressionTellsWhatItNeeds(t *testing.T) {
	if e := mustCompile(t, "(blocked)"); e.Variable() != 1 || e.Random {
		t.Errorf("got %+v", e)
	}
	if e := mustCompile(t, "blocked || random() < health"); e.Variable() != -1 || !e.Random || !slices.Equal(e.Reads, []int{1, 0}) {
		t.Errorf("got %+v", e)
	}
}

func TestScalarsAllocateNothing(t *testing.T) {
	e := mustCompile(t, "!blocked || min(health, random()) ** 2 < 1 && !isEmpty(Name_2) && isEmptyStringArray(Foods)")
	if n := testing.AllocsPerRun(100, func() { e.Eval(values, loadedDice(0.25)) }); n != 0 {
		t.Errorf("Eval allocates %v times", n)
	}
}

func FuzzCompile(f *testing.F) {
	for _, tt := range rules {
		f.Add(tt.source)
	}
	for _, tt := range mistakes {
		f.Add(tt.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		e, err := Compile(source, names)
		if err != nil {
			if err.Start < 0 || err.Start > err.End || err.End > len(source) {
				t.Fatalf("%#v points outside the source", err)
			}
			return
		}
		var dice Dice
		if e.Random {
			dice = loadedDice(0.25)
		}
		if got := e.Eval(values, dice); got.Type != e.Type || got.Type == Invalid {
			t.Fatalf("checked as %s, but gave %s", e.Type, got.Type)
		}
	})
}
