package title

import "testing"

func TestDrifted(t *testing.T) {
	t.Parallel()
	const leak = "now the worker has a memory leak"
	for _, c := range []struct {
		name, topic string
		recent      []string
		want        string
	}{
		{"a new topic that lasts", "fix the typo in the README", []string{
			"also the typo in the footer", leak, "take a heap snapshot of the worker", "ok", "run the tests", "is the leak in the cache?",
		}, leak},
		{"a new topic in Chinese", "修改 README 的错别字", []string{"订单服务有内存泄漏", "继续", "看看内存快照", "泄漏是不是缓存导致的"}, "订单服务有内存泄漏"},
		{"too soon", "fix the typo in the README", []string{leak, "take a heap snapshot of the worker"}, ""},
		{"routine work", "build a weather tool", []string{"try it on Oslo", "run the tests", "commit", "try it on staging", "push to main", "open a PR"}, ""},
		{"scattered errands", "build a weather tool", []string{"add a favicon", "bump the license year", "rename the docker volume"}, ""},
		{"back on the topic", "build a weather tool", []string{leak, "profile the worker", "the leak is gone", "now cache the weather"}, ""},
		{"nothing yet", "build a weather tool", nil, ""},
	} {
		if got, ok := Drifted(c.topic, c.recent); got != c.want || ok != (c.want != "") {
			t.Errorf("%s: got %q, %v", c.name, got, ok)
		}
	}
}
