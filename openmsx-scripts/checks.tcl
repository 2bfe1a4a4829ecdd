# Calls `msxkit::fault` when the game does what works in an emulator and not on an MSX, or what it says that it
# never does.

source [file join $::msxkit::library splits.tcl]
source [file join $::msxkit::library adjust.tcl]
source [file join $::msxkit::library bar.tcl]

namespace eval msxkit {
    # The cycles that the OPLL needs after a write to its address port, and to its data port.
    variable OPLL_WAITS {12 84}
    variable opll_ready_at 0
}

proc msxkit::on_opll_write {} {
    set early [expr {$::msxkit::opll_ready_at - [cycles]}]
    # After a reset, the clock starts again.
    if {$early > 0 && $early <= 84} {game_fault "the OPLL was written $early cycles too soon"}
    set ::msxkit::opll_ready_at [expr {[cycles] + [lindex $::msxkit::OPLL_WAITS [expr {$::wp_last_address & 1}]]}]
}

# The BIOS is not the game's concern.
proc msxkit::game_fault {what} {
    if {[is_in_ram [reg pc]]} {fault $what}
}

proc msxkit::on_fast_vram {args} {game_fault "VRAM was accessed too fast"}
proc msxkit::on_busy_vdp {args} {game_fault "a VDP command's registers were written while it ran"}
proc msxkit::on_di_halt {args} {fault "the Z80 has stopped: `halt` with interrupts off"}

# openMSX gives the place in the RAM's own chips, of which only the place within a page is the Z80's too.
proc msxkit::on_unwritten_read {offset device} {
    if {[catch {debug read_block MapperIO 0 4} segments]} {
        set address [expr {$offset + 0x10000 - [debug size $device]}]
        if {[regexp {^ram (\w+)$} $device -> base]} {set address [expr {"0x$base" + $offset}]}
    } else {
        binary scan $segments cu* segments
        set page [lsearch [lmap segment $segments {expr {$segment * 0x4000 % [debug size $device] >> 14}}] [expr {$offset >> 14}]]
        set address [expr {$page * 0x4000 + $offset % 0x4000}]
    }
    game_fault [format {RAM at $%04X was read before anything was written there} $address]
}

# openMSX forgets what has been written when the callback is set, so what counts as written is written again.
proc msxkit::watch_for_unwritten_reads {} {
    set ::umr_callback msxkit::on_unwritten_read
    set written {0 image.program_end memory.PROGRAM_LIMIT memory.DISK_BUFFER memory.RESIDENT memory.STACK_BOTTOM memory.TOP 0xFFFF}
    foreach {from to} $written {
        set start [address $from]
        debug write_block memory $start [debug read_block memory $start [expr {[address $to] - $start}]]
    }
    if {[lindex [get_selected_slot 3] 1] eq "X"} {poke 0xFFFF [peek 0xFFFF]}
}

proc msxkit::on_game_start {} {
    # The loader may have had this address too.
    if {[word start.entry+1] != [address screen.start]} return
    set ::msxkit::is_running 1
    set ::msxkit::ram_slots [bytes dos.RAM_SLOTS 4]
    watch_for_unwritten_reads
    watch_latch
    watch_adjust
    watch_ways_into_scenes
}

proc msxkit::on_game_end {} {
    set ::msxkit::is_running 0
    set ::umr_callback ""
    unwatch_latch
    unwatch_adjust
}

proc msxkit::on_reset {} {
    on_game_end
    after boot msxkit::on_reset
}

proc msxkit::test_own_check {text place condition values} {
    if {![catch {expr $condition} holds] && $holds} return
    set facts [lmap {name value} $values {catch {expr $value} value; format {%s is %s} $name $value}]
    fault [join [list "CHECK \"$text\" has failed" {*}$facts] {; }] "[label_at [reg pc]] ($place)"
}

# Watches a word that only a stack that has left its bounds can reach.
proc msxkit::guard_stack {access place what} {
    set edge [address $place]
    set condition "\$::msxkit::is_running && abs(\[reg sp\] - $edge) <= 2"
    set watchpoint [debug set_watchpoint $access [list $edge [incr edge]] $condition [list msxkit::game_fault $what]]
    remember [list debug remove_watchpoint $watchpoint]
}

debug set_watchpoint write_io {0x7C 0x7D} {} msxkit::on_opll_write
set ::VDP.too_fast_vram_access_callback msxkit::on_fast_vram
set ::vdpcmdinprogress_callback msxkit::on_busy_vdp
set ::di_halt_callback msxkit::on_di_halt
after boot msxkit::on_reset

msxkit::on_attach {
    at start.entry msxkit::on_game_start
    at scene.load.done {msxkit::watch_latch; msxkit::watch_adjust}
    at quit.game msxkit::on_game_end
    guard_stack write_mem memory.STACK_BOTTOM "the stack has overflowed its [expr {[address memory.TOP] - [address memory.STACK_BOTTOM]}] bytes"
    guard_stack read_mem memory.TOP "more was popped from the stack than was pushed"
    foreach check $::msxkit::checks {
        set test [list msxkit::test_own_check {*}[lassign $check address scene]]
        set is_in [expr {$scene eq "" ? 1 : "\[msxkit::current_scene\] eq {$scene}"}]
        at $address "if {\$::msxkit::is_running && $is_in} {$test}"
    }
}
