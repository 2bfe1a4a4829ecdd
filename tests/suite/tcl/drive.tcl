source [file dirname [info script]]/compare.tcl

# Our disk ROM is in slot 3-3.
proc motor_is_on {} {expr {[debug read "slotted memory" 0xF7FFD] >> 7}}

proc expect_retry {} {
    wait_until {[string match "*Cannot read the disk.*" [screen_text]]}
    press space; seconds 0.2; release space
    seconds 3
    expect {[string match "*Cannot read the disk.*" [screen_text]]}
    diska $::given(disk)
    press space; seconds 0.2; release space
    wait_for frame.wait 30
    hold right 5
    expect_eq [word player.x] 21
    expect_screen
}

test "the motor stops after loading" {
    expect {[motor_is_on]}
    seconds 3
    expect {![motor_is_on]}
}

test -cold "an error while the boot sector reads the loader" {
    wait_for boot.read_loader 60
    diska eject
    expect_retry
}

test -cold "an error while the loader reads the program" {
    wait_for file.read 60
    diska eject
    expect_retry
}

test -cold "an error while the game reads its tiles" {
    wait_for level.load 60
    wait_for file.read_to_vram
    diska eject
    expect_retry
}

test -cold "an error after the level is drawn leaves its picture whole" {
    wait_for music.play 60
    diska eject
    expect_retry
}

test -cold "too little room in page 3 is explained" {
    wait_for dos.BOOT_ENTRY 60
    set_word bios.HIMEM 0xD200
    wait_until {[string match "*Not enough free memory.*" [screen_text]]}
}

test "the disk can be pulled at any moment of a load" {
    expr {srand(3)}
    set ::errors 0
    whenever message.show {incr ::errors}
    for {set try 0} {$try < 30} {incr try} {
        wait_for frame.wait
        foreach known {level.loaded_tiles cache.used cache.last} {set_word $known 0}
        debug write_block memory [address level.buffer] [string repeat x [address level.BUFFER_SIZE]]
        reg pc [address main]
        reg sp [expr {[address memory.TOP] - 2}]
        set errors $::errors
        seconds [expr {rand() * 0.6}]
        diska eject
        seconds 3
        diska $::given(disk)
        if {$::errors > $errors} {press space; seconds 0.2; release space}
        wait_for frame.wait 30
        frames 1
        expect_screen
    }
    note "$::errors of $try loads were interrupted"
    expect {$::errors >= 20}
}
