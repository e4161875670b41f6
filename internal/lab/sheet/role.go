package sheet

import "github.com/throng/throng/internal/mind/role"

// RoleRows returns the values of a described role: its attributes, and the parameters of its last template.
func RoleRows(d *role.Description) []Row {
	var list rows
	settings := func(title string, settings []role.Setting) {
		if len(settings) > 0 {
			list.title(title)
		}
		for _, s := range settings {
			list.add(1, s.Name, s.Value, Origin{At: s.At})
		}
	}
	settings("Attributes", d.Attributes)
	settings("Parameters of "+d.Chain[len(d.Chain)-1].ID, d.Parameters)
	return list
}
