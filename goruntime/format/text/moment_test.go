package text

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/cqlgen/cqlgen/goruntime/format"
)

func TestUsualMomentsAreThoseOfTheCalendar(t *testing.T) {
	random, rules := rand.New(rand.NewPCG(3, 4)), &cellRules{}
	for i := range 20_000 {
		const layout = "2006-01-02 15:04:05.999999999"
		text := []byte(time.Unix(946_684_800+random.Int64N(3_155_760_000), random.Int64N(1e9)).UTC().Format(layout))
		text = text[:min(len(text), 21+random.IntN(9))]
		if i%2 == 0 {
			text[random.IntN(len(text))] = "0123456789/:;é"[random.IntN(15)]
		}
		field := &format.Field{Scale: 3 + 3*random.IntN(3)}
		moment, err := time.Parse(layout, string(text))
		want := err == nil && moment.Year()/100 == 20 && moment.Format("0102") != "0229"
		if ticks, isUsual := rules.usualMoment(field, string(text)); isUsual != want || want && ticks != moment.UnixNano()/(1e6/field.PerMilli()) {
			t.Fatalf("%s with %d digits: got %d, %v", text, field.Scale, ticks, isUsual)
		}
	}
}
