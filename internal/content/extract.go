package content

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/pack"
)

// What an extract has. A test holds that no sort is left out.
var (
	readFolders = []string{"Server/NPC", assets.Map.Folder, assets.Model.Folder, assets.BlockSet.Folder, assets.Item.Folder, assets.DropList.Folder,
		assets.RootInteraction.Folder, assets.Interaction.Folder, assets.Effect.Folder, assets.Stat.Folder,
		assets.Projectile.Folder, assets.ProjectileConfig.Folder, assets.ResponseCurve.Folder}
	// Of these only the names count.
	listedFolders = []string{assets.Weather.Folder, assets.Sound.Folder, assets.BarterShop.Folder, assets.Shop.Folder, assets.Objective.Folder}
)

// Extract writes a zip of just what Throng reads of a base, and returns how many files that is.
// The same base gives the same bytes.
func Extract(ctx context.Context, base Source, to io.Writer) (files int, err error) {
	p, err := Options{}.open(base, true)
	if err != nil {
		return 0, err
	}
	defer func() { _ = p.Close() }() // it was only read
	if len(p.List(assets.Role.Folder)) == 0 {
		return 0, fmt.Errorf("%s has no roles under %s", p.Place, assets.Role.Folder)
	}
	var entries []pack.Entry
	if settings, ok := p.File(pack.SettingsFile); ok {
		entries = append(entries, settings)
	}
	for _, folder := range readFolders {
		entries = append(entries, p.List(folder)...)
	}
	read := len(entries)
	entries = append(entries, mapBases(p)...)
	copied := len(entries)
	for _, folder := range listedFolders {
		entries = append(entries, p.List(folder)...)
	}
	archive := zip.NewWriter(to)
	for i, entry := range entries {
		text := "{}"
		if i < read {
			text, err = textOf(entry)
		} else if i < copied {
			var data []byte
			data, err = entry.Bytes()
			text = string(data)
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return 0, err
		}
		if err := store(archive, entry, text); err != nil {
			return 0, err
		}
	}
	return len(entries), archive.Close()
}

// mapBases returns the pictures and grids that a pack's maps name.
func mapBases(p *pack.Pack) (files []pack.Entry) {
	for _, entry := range p.List(assets.Map.Folder) {
		for _, member := range entry.Read(new(diag.Log)).List() {
			if !strings.EqualFold(member.Key, "Heights") && !strings.EqualFold(member.Key, "MovingAI") {
				continue
			}
			if file, err := entry.Beside(member.Text()); err == nil && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files
}

// textOf returns a file's text even if that is bad JSON, which the extract must report too.
func textOf(entry pack.Entry) (string, error) {
	var log diag.Log
	if root := entry.Read(&log); root != nil {
		return root.Span.File.Text, nil
	}
	for _, d := range log.Since(0) {
		if d.Code != diag.Unreadable && (d.Code != diag.Limit || d.Span.File.Text != "") {
			return d.Span.File.Text, nil
		}
	}
	return "", cmp.Or(log.Err(), errors.New(entry.Path()+" cannot be read"))
}

func store(archive *zip.Writer, entry pack.Entry, text string) error {
	name, err := filepath.Rel(entry.Pack.Place, entry.Path())
	if err != nil {
		return err
	}
	file, err := archive.Create(filepath.ToSlash(name))
	if err == nil {
		_, err = io.WriteString(file, text)
	}
	return err
}
