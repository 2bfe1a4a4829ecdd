# Times all that the game does between the two fades, after the drive's motor has stopped. It does not save meanwhile.
proc enter {level} {
    go_to_level $level
    seconds 6
    expr {round(1000 * ($::end - $::start))}
}

test "going back" {
    wait_for menu.pick.wait 60
    whenever level.load {set ::start [machine_info time]; set_word save.on_new_level.length 0}
    whenever fade.from_black {set ::end [machine_info time]}
    foreach level [levels] {enter $level}
    foreach level [levels] {note "$level [enter $level]"}
}
