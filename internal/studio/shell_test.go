package studio_test

import "testing"

func TestTheWorldIsSteppedScrubbedAndStartedAgain(t *testing.T) {
	d := sit(t, nil, nil)
	p := d.open()
	p.see("#game-time", "17:00")
	p.press("...")
	p.see("#run-time", "0:00.1")
	p.click("[aria-label^=Play]", "")
	p.see("#game-time", "17:01")
	p.click("[aria-label^=Back]", "")
	p.see("#to-live", "")
	p.shoot("shell")
	p.fill("[aria-label=Scenario]", `{"scenario":"A_Word_With_Maud"}`)
	p.see("#game-time", "10:00")
}
