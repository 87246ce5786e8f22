//go:build linux

package durable

import (
	"database/sql"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/internal/producttest"
	"github.com/voiceagent/voiceagent/internal/store"
)

func (s stocked) store(t *testing.T) ([]byte, []int) {
	const fleeting = "tasks.held_until" // set only while a reminder is being shown
	for _, column := range query(t, s.Home, `SELECT t.name || '.' || c.name FROM pragma_table_list t, pragma_table_info(t.name) c
		WHERE t.schema = 'main' AND t.type = 'table' AND t.name NOT GLOB 'sqlite_*'`) {
		table, _, _ := strings.Cut(column, ".")
		if column != fleeting && len(query(t, s.Home, `SELECT 'row' FROM `+table+` WHERE `+column+` NOT IN ('', 0)`)) == 0 {
			t.Errorf("stock puts no value in %s", column)
		}
	}
	return zipped(t, read(t, filepath.Join(s.Home, storeFile))), []int{int(store.LatestVersion())}
}

func (s stocked) openStore(t *testing.T, sample []byte) {
	p := producttest.New(t)
	write(t, filepath.Join(p.Home, storeFile), unzipped(t, sample))
	wantEveryValueKept(t, p.Home)
	wantStock(t, p)

	// This fails when a released migration is edited, which no user's store would follow.
	const schema = `SELECT name || ': ' || coalesce(sql, '') FROM sqlite_schema ORDER BY name`
	if migrated, fresh := query(t, p.Home, schema), query(t, s.Home, schema); !slices.Equal(migrated, fresh) {
		t.Errorf("the sample's tables differ from a new store's; a change takes a migration of its own:\n%q\n%q", without(migrated, fresh), without(fresh, migrated))
	}
}

// wantEveryValueKept migrates a store. A migration that means to change a table takes an exception here.
func wantEveryValueKept(t *testing.T, home string) {
	old, err := sql.Open("sqlite", "file:"+filepath.Join(home, storeFile)+"?immutable=1")
	check(t, err)
	defer old.Close()
	column := func(query string) (values []string) {
		rows, err := old.QueryContext(t.Context(), query)
		check(t, err)
		defer rows.Close()
		for rows.Next() {
			values = append(values, "")
			check(t, rows.Scan(&values[len(values)-1]))
		}
		check(t, rows.Err())
		return values
	}
	before := map[string][]string{} // by the query that reads all of a table
	for _, query := range column(`SELECT 'SELECT ' || group_concat('quote("' || c.name || '")', ' || '','' || ') || ' FROM ' || t.name || ' ORDER BY 1'
		FROM pragma_table_list t, pragma_table_info(t.name) c
		WHERE t.schema = 'main' AND t.type = 'table' AND t.name NOT GLOB 'sqlite_*' AND t.name != 'local_schema' GROUP BY t.name`) {
		before[query] = column(query)
	}
	if len(before) == 0 {
		t.Fatal("the sample has no tables")
	}
	for all, was := range before {
		if now := query(t, home, all); !slices.Equal(now, was) {
			t.Errorf("%s gave %q, and now %q", all, without(was, now), without(now, was))
		}
	}
}

func without(these, those []string) []string {
	return slices.DeleteFunc(slices.Clone(these), func(s string) bool { return slices.Contains(those, s) })
}

func (s stocked) archive(t *testing.T) ([]byte, []int) {
	path := filepath.Join(t.TempDir(), "all.zip")
	if r := s.Try("export", path); r.Code != 0 {
		t.Fatal(r.Err)
	}
	content := read(t, path)
	m := manifestOf(t, content)
	return content, []int{m.Format, m.Schema}
}

func openArchive(t *testing.T, sample []byte) {
	p, path := producttest.New(t), filepath.Join(t.TempDir(), "all.zip")
	write(t, path, sample)
	p.Run("import", path)
	for table, rows := range manifestOf(t, sample).Rows {
		if stored := len(query(t, p.Home, `SELECT 'row' FROM `+table)); stored != rows {
			t.Errorf("%s has %d of the archive's %d rows", table, stored, rows)
		}
	}
	says(t, "the setting", p.Run("config", "get", "theme"), "dark")
	says(t, "the workspace's file", string(read(t, filepath.Join(p.Home, "workspace", "lists", "tea.csv"))), sampleFile)
	wantStock(t, p)
}
