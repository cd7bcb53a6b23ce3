package model

import "maps"

// messagesWire is Anthropic's Messages API.
func messagesWire(a answer) (object, []object) {
	block, stop := object{"type": "text", "text": a.text}, "end_turn"
	start, delta := with(block, object{"text": ""}), object{"type": "text_delta", "text": a.text}
	if a.tool != "" {
		block, stop = object{"type": "tool_use", "id": "toolu_" + a.id, "name": a.tool, "input": a.arguments}, "tool_use"
		start, delta = with(block, object{"input": object{}}), object{"type": "input_json_delta", "partial_json": encode(a.arguments)}
	}
	usage := object{"input_tokens": 10, "output_tokens": 5}
	message := object{"id": "msg_" + a.id, "type": "message", "role": "assistant", "model": a.model, "content": []object{}, "usage": usage}
	return with(message, object{"content": []object{block}, "stop_reason": stop}), []object{
		{"type": "message_start", "message": message},
		{"type": "content_block_start", "index": 0, "content_block": start},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	}
}

// responsesWire is OpenAI's Responses API.
func responsesWire(a answer) (object, []object) {
	part := object{"type": "output_text", "text": a.text, "annotations": []object{}}
	item := object{"type": "message", "id": "msg_" + a.id, "role": "assistant", "status": "completed", "content": []object{part}}
	at := object{"item_id": item["id"], "output_index": 0, "content_index": 0}
	start := with(item, object{"status": "in_progress", "content": []object{}})
	deltas := []object{
		with(at, object{"type": "response.content_part.added", "part": with(part, object{"text": ""})}),
		with(at, object{"type": "response.output_text.delta", "delta": a.text}),
	}
	if a.tool != "" {
		item = object{"type": "function_call", "id": "fc_" + a.id, "call_id": "call_" + a.id, "status": "completed", "name": a.tool, "arguments": encode(a.arguments)}
		if a.code != "" {
			item = object{"type": "custom_tool_call", "id": "ctc_" + a.id, "call_id": "call_" + a.id, "name": a.tool, "input": a.code}
		}
		start, deltas = item, nil
	}
	response := object{"id": "resp_" + a.id, "object": "response", "created_at": 1, "model": a.model, "status": "in_progress", "output": []object{}}
	whole := with(response, object{"status": "completed", "output": []object{item}, "usage": object{"input_tokens": 10, "output_tokens": 5, "total_tokens": 15}})
	events := []object{
		{"type": "response.created", "response": response},
		{"type": "response.output_item.added", "output_index": 0, "item": start},
	}
	events = append(events, deltas...)
	return whole, append(events,
		object{"type": "response.output_item.done", "output_index": 0, "item": item},
		object{"type": "response.completed", "response": whole},
	)
}

// chatWire is OpenAI's Chat Completions API.
func chatWire(a answer) (object, []object) {
	message, finish := object{"role": "assistant", "content": a.text}, "stop"
	if a.tool != "" {
		call := object{"index": 0, "id": "call_" + a.id, "type": "function", "function": object{"name": a.tool, "arguments": encode(a.arguments)}}
		message, finish = object{"role": "assistant", "tool_calls": []object{call}}, "tool_calls"
	}
	completion := func(kind string, choice object) object {
		return object{"id": "chatcmpl-" + a.id, "object": kind, "created": 1, "model": a.model, "choices": []object{with(choice, object{"index": 0})}}
	}
	usage := object{"usage": object{"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}}
	return with(completion("chat.completion", object{"message": message, "finish_reason": finish}), usage), []object{
		completion("chat.completion.chunk", object{"delta": message}),
		with(completion("chat.completion.chunk", object{"delta": object{}, "finish_reason": finish}), usage),
	}
}

// with is a copy of base that has the fields of more too.
func with(base, more object) object {
	merged := maps.Clone(base)
	maps.Copy(merged, more)
	return merged
}
