# Holds the game still, and has the screen drawn both ways.
proc both {scene} {
    set is_running $::msxkit::is_running
    if {$is_running} {
        set trap [whenever input.read {reg pc [address frame.wait]; reg sp [expr {[reg sp] - 2}]; poke16 [reg sp] [address input.read]}]
    }
    set ::throttle on
    seconds 0.3
    screenshot -raw [file join [pwd] $scene.theirs.png]
    set ::throttle off
    save_screenshot $scene.ours.png
    if {$is_running} {debug remove_bp $trap}
}

test "four scenes" {
    set ::gamma 1
    set ::maxframeskip 0
    await_menu
    both title
    start_game
    both shore
    walk 7,20 13,20 14,20 7,20 7,16 10,16 19,16
    frame_with {}
    both scrolled
    wait_for frame.wait
    reg pc [address quit.game]
    seconds 1
    both text
}
