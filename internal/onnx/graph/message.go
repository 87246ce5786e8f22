package graph

import "google.golang.org/protobuf/encoding/protowire"

// A message is an encoded protocol buffer. Its methods append fields.
type message []byte

func (m message) number(field protowire.Number, values ...int) message {
	for _, v := range values {
		m = protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(v))
	}
	return m
}

func (m message) bytes(field protowire.Number, value []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}

func (m message) text(field protowire.Number, value string) message {
	return m.bytes(field, []byte(value))
}
