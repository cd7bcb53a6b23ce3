// Package catalog lists the sessions of all agents by name. It writes nothing but its own cache.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"earmark/internal/agent"
	"earmark/internal/config"
	"earmark/internal/env"
	"earmark/internal/ledger"
	"earmark/internal/naming"
)

// maxReaders bounds the sessions being read at once for one agent, and with them the memory.
const maxReaders = 4

// Session is one line of the listing.
type Session struct {
	Name string `json:"name"`
	// Source is the rung or the engine that gave the name.
	Source  string    `json:"source"`
	Agent   string    `json:"agent"`
	ID      string    `json:"id"`
	Dir     string    `json:"dir"`
	Updated time.Time `json:"updated"`
	// Resume is a shell command that reopens the session from any folder.
	Resume string `json:"resume"`
}

// Query says which sessions are wanted.
type Query struct {
	Agents []agent.Agent
	// Words must each occur in the name, the agent or the folder, or start the id. Case does not count.
	Words []string
	// Under, if set, is a folder that the session's must be or lie in.
	Under string
}

// List returns the attended sessions that have a name, newest first. The
// errors are of stores and sessions that could not be read, and were left out.
func List(e env.Env, settings config.Settings, q Query) ([]Session, []error) {
	shelves := make([]shelf, len(q.Agents))
	var wg sync.WaitGroup
	for i, a := range q.Agents {
		shelves[i] = shelf{agent: a, env: settings.AgentEnv(e), settings: settings, ledger: ledger.Open(e)}
		wg.Go(shelves[i].load)
	}
	wg.Wait()

	var (
		sessions []Session
		problems []error
	)
	match, commands := newFilter(q), resumer{}
	for _, s := range shelves {
		problems = append(problems, s.problems...)
		sessions = slices.Grow(sessions, len(s.items))
		for _, it := range s.items {
			found := Session{Name: it.name, Source: it.source, Agent: s.agent.Name, ID: it.Ref.ID, Dir: it.dir, Updated: it.Updated}
			if it.name != "" && match.passes(found) {
				found.Resume = commands.resume(s.agent, agent.Session{Ref: it.Ref, Dir: it.dir})
				sessions = append(sessions, found)
			}
		}
	}
	slices.SortFunc(sessions, func(a, b Session) int { return cmp.Or(b.Updated.Compare(a.Updated), cmp.Compare(a.ID, b.ID)) })
	return sessions, problems
}

// shelf is one agent's part of the listing.
type shelf struct {
	agent    agent.Agent
	env      env.Env
	settings config.Settings
	ledger   ledger.Ledger

	items    []item
	problems []error
}

// item is a stored session and what is known of it.
type item struct {
	agent.Entry
	row
	err error
}

// load lists the store, and reads the sessions that the cache does not have as they are now.
func (s *shelf) load() {
	cache := newCache(s.ledger.Dir, s.agent.Name, s.settings.Names())
	known := cache.read()
	var stale []int
	for entry, err := range s.agent.Store.List(s.env) {
		if err != nil {
			s.problems = append(s.problems, fmt.Errorf("%s: %w", s.agent.Name, err))
			continue
		}
		named := s.ledger.Changed(ledger.Key{Agent: s.agent.Name, ID: entry.Ref.ID})
		key := ledger.Digest(entry.Ref.ID, entry.Ref.Path, entry.Stamp, strconv.FormatInt(named.UnixNano(), 36))
		cached, ok := known[key]
		if !ok {
			stale, cached.key = append(stale, len(s.items)), key
		}
		s.items = append(s.items, item{Entry: entry, row: cached})
	}

	var (
		next atomic.Int64
		wg   sync.WaitGroup
	)
	for range min(maxReaders, runtime.GOMAXPROCS(0), len(stale)) {
		wg.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(stale); i = int(next.Add(1)) - 1 {
				it := &s.items[stale[i]]
				it.err = s.name(it)
			}
		})
	}
	wg.Wait()

	s.items = slices.DeleteFunc(s.items, func(it item) bool {
		if it.err != nil && !errors.Is(it.err, agent.ErrNoSession) {
			s.problems = append(s.problems, fmt.Errorf("%s: %w", s.agent.Name, it.err))
		}
		return it.err != nil
	})
	if len(s.items) != len(known) || slices.ContainsFunc(s.items, func(it item) bool { return known[it.key].key == "" }) {
		cache.write(s.items)
	}
}

// name gives a session its manual name, else ours, else its native one, else an offline one.
func (s *shelf) name(it *item) error {
	// A record that cannot be read only costs the session our name for it.
	record, _ := s.ledger.Session(s.agent.Name, it.Ref.ID)
	if record.Ref.Path != it.Ref.Path {
		record.Seen.Memo = ""
	}
	session, err := s.agent.Store.Read(s.env, it.Ref, record.Seen.Memo)
	if err != nil || session.Unattended {
		return err
	}
	it.dir = session.Dir
	if session.Manual == "" && record.Name.Title != "" && record.Rung != ledger.Manual && !record.Undone {
		it.name, it.source = record.Name.Title, record.Rung
		return nil
	}
	it.name, it.source, err = naming.Glance(s.agent, s.env, session, s.settings)
	return err
}
