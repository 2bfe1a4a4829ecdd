test "the most cycles that the music takes in a frame" {
    set ::worst 0
    set ::began 0
    wait_for music.tick
    whenever music.tick {set ::began [cycles]}
    whenever [peek16 [reg sp]] {if {$::began} {set ::worst [expr {max($::worst, [cycles] - $::began + 18)}]}}
    seconds 40
    note "worst $::worst"
}
