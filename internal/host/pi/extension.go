package pi

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"earmark/internal/title"
)

// extension is the other end of the pipes. One goroutine speaks to it.
type extension struct {
	out       *json.Encoder
	answers   chan answer
	questions int
}

// connect returns a context that ends when the extension hangs up, as it does
// when the session is closed or someone else names it.
func connect(ctx context.Context, in *json.Decoder, out io.Writer) (*extension, context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	x := &extension{out: json.NewEncoder(out), answers: make(chan answer)}
	go func() {
		defer cancel()
		for {
			var a answer
			if in.Decode(&a) != nil {
				return
			}
			select {
			case x.answers <- a:
			case <-ctx.Done():
				return
			}
		}
	}()
	return x, ctx, cancel
}

// tell needs no error: an extension that is gone has also ended the context.
func (x *extension) tell(m message) { _ = x.out.Encode(m) }

func (x *extension) notice(level, text string) {
	x.tell(message{Type: "notice", Level: level, Text: title.Printable(text)})
}

// ask puts a question, and leaves result alone if the answer is empty.
func (x *extension) ask(ctx context.Context, question message, result any) error {
	x.questions++
	question.ID = x.questions
	x.tell(question)
	for {
		select {
		case <-ctx.Done():
			x.tell(message{Type: "abort"})
			return ctx.Err()
		case a := <-x.answers:
			switch {
			case a.ID != question.ID: // the late answer to an aborted question
			case a.Error != "":
				return errors.New(a.Error)
			case a.Result == nil:
				return nil
			default:
				return json.Unmarshal(a.Result, result)
			}
		}
	}
}
