test "each slot has what the first release saved, and can be saved over" {
    foreach slot {0 1 2 3} {
        set result [call save.read a $slot hl scratch bc save.MOST_BYTES]
        if {![dict exists $::saved $slot]} {
            expect_eq [dict get $result a] [address save.NOTHING]
            continue
        }
        expect_eq [dict get $result a] [address save.DONE]
        expect_eq [debug read_block memory [address scratch] [dict get $result bc]] [dict get $::saved $slot]
    }
    expect_eq [dict get [call save.write a 0 hl greeting bc 5] a] [address save.DONE]
    restart
    expect_eq [dict get [call save.read a 0 hl scratch bc 99] bc] 5
}
