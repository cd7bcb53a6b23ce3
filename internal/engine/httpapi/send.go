package httpapi

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
)

const (
	maxReply     = 4 << 20
	maxRedirects = 3
)

// Send makes one request, with body as JSON unless it is nil, and returns the status and the reply.
func Send(ctx context.Context, method, address string, header http.Header, body any) (int, string, error) {
	var data bytes.Buffer
	if body != nil {
		encoder := json.NewEncoder(&data)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(body); err != nil {
			return 0, "", err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, address, &data)
	if err != nil {
		return 0, "", err
	}
	request.Header = header.Clone()
	request.Header.Set("Content-Type", "application/json")
	request.Close = true
	client := http.Client{CheckRedirect: sameOrigin}
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return 0, "", failure.Err // without the URL, which can hold a key
	} else if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	return response.StatusCode, string(reply), err
}

// sameOrigin keeps the prompt and the key at the host that the user chose.
func sameOrigin(next *http.Request, earlier []*http.Request) error {
	if first := earlier[0].URL; next.URL.Scheme != first.Scheme || next.URL.Host != first.Host {
		return errors.New("refused a redirect to " + next.URL.Scheme + "://" + next.URL.Host)
	}
	if len(earlier) > maxRedirects {
		return errors.New("too many redirects")
	}
	return nil
}
