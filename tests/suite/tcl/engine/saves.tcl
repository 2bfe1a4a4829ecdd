source [file dirname [info script]]/saving.tcl

# Changes bytes of a slot's copy, as another machine would.
proc write_copy {slot copy offset bytes} {
    diska eject
    set file [open $::given(disk) r+b]
    seek $file [expr {([address save.FIRST_SECTOR] + 1 + 4 * $slot + 2 * $copy) * 512 + $offset}]
    puts -nonewline $file $bytes
    close $file
    diska $::given(disk)
}

test "a reset at any moment of a write leaves the old save or the new" {
    set old [string repeat a 1000]
    save 0 $old
    expr {srand(7)}
    foreach delay [list 0 0.5 {*}[lmap each [lrepeat 38 {}] {expr {rand() * 0.25}}]] {
        set new [string repeat [expr {10 + [incr number]}] 500]
        debug write_block memory [address scratch] $new
        wait_for frame.wait
        foreach {register value} [list a 0 hl [address scratch] bc [string length $new]] {reg $register $value}
        reg pc [address save.write]
        wait_until {[debug read memory [address save.NEW+6]] == [scan $new %c] && [reg pc] >= 0x4000 && [reg pc] < 0x8000}
        seconds $delay
        restart
        set found [load_saved 0]
        expect {$found eq $old || $found eq $new}
        incr outcomes([expr {$found eq $new}])
        set old $found
    }
    expect {$outcomes(0) > 1 && $outcomes(1) > 0}
}

test "a damaged copy gives way to the other, and is the next to be overwritten" {
    save 0 first
    save 0 second
    write_copy 0 1 8 X
    expect_eq [load_saved 0] first
    save 0 third
    write_copy 0 0 4 \xFF\xFF
    expect_eq [load_saved 0] third
}

test "format 1 is read, and its serial numbers go round" {
    write_copy 2 0 0 [binary decode hex fd2601ff03006f6c64]
    write_copy 2 1 0 [binary decode hex b8dd010003006e6577]
    expect_eq [load_saved 2] new
    save 2 newer
    expect_eq [load_saved 2] newer
}

test "a protected disk, another disk and no disk are reported" {
    save 0 kept
    diska eject
    expect_eq [list [save 0 lost] [load_saved 0]] {FAILED FAILED}
    diska $::given(other)
    expect_eq [save 0 lost] OTHER_DISK
    protect_disk
    expect_eq [list [save 0 lost] [load_saved 0]] {PROTECTED kept}
}

test "autosave writes at a level's start, and only what has changed" {
    set ::writes 0
    whenever medium.transfer {incr ::writes [expr {[reg c] == [address dos.WRITE_SECTORS]}]}
    debug write_block memory [address greeting] abc
    call save.automatically a 1 hl greeting bc 3
    foreach count {1 2} {call level.load hl levels.field}
    expect_eq [list $::writes [load_saved 1] [byte save.last_result]] {1 abc 0}
    call save.automatically bc 0
    set_byte greeting 0
    call level.load hl levels.field
    expect_eq $::writes 1
}
