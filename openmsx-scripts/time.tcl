# Lets emulated time pass. Each of these returns when the machine has got there.

namespace eval msxkit {
    variable H_TIMI 0xFD9F
    variable CPU_HZ 3579545
}

proc msxkit::resume {args} {
    guarded ::msxkit::running {*}$args
}

proc seconds {count} {
    after time $count msxkit::resume
    yield
    # At each VSYNC the disk ROM's hook runs for a moment in the place of the game's RAM, where a script would read it.
    for {set step 0} {$step < 15 && $::msxkit::is_running && !([msxkit::is_in_ram 0] && [msxkit::is_in_ram 0x4000])} {incr step} {
        after time 0.0001 msxkit::resume
        yield
    }
}

# The Z80's clock since power-on or the last reset.
proc cycles {} {
    expr {round([machine_info time] * $::msxkit::CPU_HZ)}
}

# Waits until the Z80 is about to run the instruction at a label or an address.
proc wait_for {place {limit 10}} {
    set address [address $place]
    # A breakpoint that is set where the Z80 stands would be hit again at once.
    set breakpoint [debug set_bp $address "\[msxkit::cycles\] != [cycles] && [msxkit::presence $place]" {msxkit::resume 1}]
    set timer [after time $limit {msxkit::resume 0}]
    set has_arrived [yield]
    debug remove_bp $breakpoint
    if {!$has_arrived} {error "$place was not reached in $limit s"}
    after cancel $timer
}

# Waits until the VSYNC interrupt has come a number of times. Keys that are pressed then count for the next frame.
proc frames {count} {
    for {} {$count > 0} {incr count -1} {wait_for $::msxkit::H_TIMI 10}
}

# Presses the reset button, and waits until the game has started again. The disk keeps what was saved on it.
proc restart {} {
    reset
    seconds 0.1
    msxkit::await_game
}

# Waits, a frame at a time, until an expression holds.
proc wait_until {condition {limit 10}} {
    set deadline [expr {[machine_info time] + $limit}]
    while {![uplevel 1 [list expr $condition]]} {
        if {[machine_info time] > $deadline} {error "$condition did not come true in $limit s"}
        seconds 0.016
    }
}

# Runs a script each time that the Z80 reaches a place, for the rest of the test.
proc whenever {place script} {
    debug set_bp [address $place] [msxkit::presence $place] [list msxkit::guarded eval $script]
}

proc msxkit::between_frames {} {
    if {[reg pc] != [address frame.wait]} {wait_for frame.wait}
}

# Sends the Z80 to a place by a `jp` below the program, because a breakpoint where PC is set would be passed over.
# Gives the clock at its arrival.
proc msxkit::jump {place} {
    set JP_CYCLES 11
    set spare [expr {[address memory.PROGRAM] - 3}]
    debug write_block memory $spare [binary format cs [address opcode.JP_] [address $place]]
    reg pc $spare
    expr {[cycles] + $JP_CYCLES}
}

# Calls a routine from the game's `frame.wait`, with registers given as `hl 5 a 1`. Gives a dict of the registers
# afterwards, and of the `cycles` from the call to the return. The game then goes on as if nothing had happened.
proc call {routine args} {
    set registers {af bc de hl ix iy af2 bc2 de2 hl2 sp pc iff}
    msxkit::between_frames
    set saved [lmap register $registers {reg $register}]
    foreach {register value} $args {reg $register [expr {[address $value] & ([string length $register] == 1 ? 0xFF : 0xFFFF)}]}
    # The routine returns to `frame.wait`, with the stack as it is now.
    set sp [reg sp]
    reg sp [expr {$sp - 2}]
    poke16 [reg sp] [reg pc]
    set start [msxkit::jump [msxkit::present $routine]]
    while {[reg pc] != [address frame.wait] || [reg sp] != $sp} {wait_for frame.wait 60}
    set CALL_CYCLES 18
    set result [dict create cycles [expr {[cycles] - $start + $CALL_CYCLES}]]
    foreach register {a f b c d e h l bc de hl ix iy} {dict set result $register [reg $register]}
    foreach register $registers value $saved {reg $register $value}
    return $result
}
