# What the scripts for dialogs share.
source [file dirname [info script]]/common.tcl

proc tap {key} {
    hold $key 2
    frames 2
}

proc await_page {} {wait_until {[byte dialog.is_waiting]}}

# The answer that the game was given, and whether it was told of ESC.
proc outcome {} {
    wait_until {[word outcome] != 0xFFFF}
    set outcome [list [byte outcome+1] [expr {[byte outcome] & 1}]]
    set_word outcome 0xFFFF
    return $outcome
}
