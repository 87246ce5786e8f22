// Command miniwob serves the MiniWoB++ tasks and keeps their scores, so that
// any agent can be tried on them through a browser.
//
//	go run ./bench/miniwob -html DIR
//
// DIR is the folder html in the Python package miniwob. Opening
// /miniwob/NAME.html?seed=N starts an episode with no time limit. /scores lists
// the outcomes, one line an episode.
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"
)

// starter begins an episode once the task has loaded, and reports its reward.
const starter = `<script>
addEventListener("load", () => setTimeout(() => {
  const seed = new URLSearchParams(location.search).get("seed") ?? "1";
  const report = (reward) => fetch("/scores", {
    method: "POST", keepalive: true, body: new URLSearchParams({ task: location.pathname, seed, reward }),
  });
  const end = core.endEpisode;
  core.endEpisode = (...args) => {
    const running = !WOB_DONE_GLOBAL;
    end(...args);
    if (running) report(WOB_RAW_REWARD_GLOBAL);
  };
  Math.seedrandom(seed);
  core.EPISODE_MAX_TIME = 1e6;
  core.startEpisodeReal();
}));
</script>`

func main() {
	log.SetFlags(0)
	html := flag.String("html", "", "the `folder` of MiniWoB++'s pages")
	port := flag.Int("port", 0, "the `port` on 127.0.0.1; 0 picks a free one")
	flag.Parse()
	pages := os.DirFS(*html)
	if _, err := fs.Stat(pages, "core/core.js"); err != nil {
		log.Fatal("-html must name the folder html of the Python package miniwob")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(*port))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	log.Fatal((&http.Server{Handler: routes(pages), ReadHeaderTimeout: time.Minute}).Serve(listener))
}

func routes(pages fs.FS) http.Handler {
	var mu sync.Mutex
	var scores []string
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(pages))
	mux.HandleFunc("GET /miniwob/{task}", func(w http.ResponseWriter, r *http.Request) {
		page, err := fs.ReadFile(pages, "miniwob/"+r.PathValue("task"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(slices.Concat(page, []byte(starter))) // the browser has gone
	})
	mux.HandleFunc("POST /scores", func(_ http.ResponseWriter, r *http.Request) {
		outcome := "failed"
		if reward, _ := strconv.ParseFloat(r.FormValue("reward"), 64); reward > 0 {
			outcome = "solved"
		}
		mu.Lock()
		defer mu.Unlock()
		scores = append(scores, fmt.Sprintf("%s\t%q\tseed %q\n", outcome, r.FormValue("task"), r.FormValue("seed")))
	})
	mux.HandleFunc("GET /scores", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		mu.Lock()
		defer mu.Unlock()
		for _, line := range scores {
			_, _ = fmt.Fprint(w, line)
		}
	})
	return mux
}
