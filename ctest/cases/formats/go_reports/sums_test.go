package sums

import (
	"fmt"
	"testing"
)

func BenchmarkCopy(b *testing.B) {
	b.Run("size-64", func(b *testing.B) { b.ReportMetric(5e6, "ns/op") })
	b.Run("gpu-2", func(b *testing.B) { b.Skip("no gpu") })
}

func BenchmarkLate(b *testing.B) {
	if b.N > 1 {
		b.SkipNow()
	}
}

func BenchmarkTalk(b *testing.B) {
	fmt.Println("some chatter")
	b.ReportMetric(7e6, "ns/op")
}
