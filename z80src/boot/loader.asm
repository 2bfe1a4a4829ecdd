; Prepares the machine, puts the resident code in page 3 and reads the program over itself.
        MODULE loader

start:
        di
        ld sp,memory.TOP
        ld hl,image.far
        ld de,memory.PROGRAM_LIMIT
        ld bc,image.resident - image.far
        ldir
        ld de,memory.RESIDENT
        ld bc,image.loader_end - image.resident
        ldir

        ld hl,$4000 + select.PROBE
        ld de,dos.RAM_SLOTS + 1
        call select_ram
        ld hl,select.PROBE
        ld de,dos.RAM_SLOTS
        call select_ram
        ld a,opcode.JP_
        ld hl,bios.far_call
        ld (bios.CALLF),a
        ld (bios.CALLF + 1),hl
        ld hl,frame.interrupt
        ld (bios.KEYINT),a
        ld (bios.KEYINT + 1),hl
        ld a,(dos.RAM_SLOTS + 3)
        rlca
        sbc a,a
        ld (slots.call_in.inverted),a
        ld hl,slots.game
        call record_layout
        call select_bios
        ld hl,slots.system
        call record_layout
        call prepare_far_slots

        call check_vdp
        call select_z80
        call find_opll.start
        IFN medium.IS_CARTRIDGE
        call medium.start
        call count_segments
        ENDIF

        di
        ld a,(dos.RAM_SLOTS)
        ld h,0
        call select.slot
        call select_bios_in_table
        ld hl,program_file
        call file.open
        ld hl,@start.entry
        push hl
        ld de,memory.PROGRAM
        ld bc,image.program_end - memory.PROGRAM
        jp file.read

program_file:
        DW medium.PROGRAM_SECTOR                ; the build moves it past the scenes

; Selects RAM in a page. The disk ROM's choice is tried first; C-BIOS's merely guesses.
; in:  hl = an address in the page, de = its entry in dos.RAM_SLOTS
select_ram:
        ld a,(de)
        push de
        call select.has_ram
        pop de
        ret z
        push de
        ld ix,select.has_ram
        call select.search
        pop de
        ld (de),a
        ret z
        jp too_small

select_bios:
        ld a,(bios.EXPTBL)
        ld h,0
        jp select.slot

; bios.SLTTBL goes on describing the BIOS's layout, because only code that runs in that layout reads it.
select_bios_in_table:
        ld a,(dos.RAM_SLOTS)
        ld hl,bios.SLTTBL
        call select.table_entry
        ld a,(slots.system.far)
        ld (hl),a
        ret

; Fills the slots.Layout at HL with the slots as they are now.
record_layout:
        ld a,(bios.SECONDARY_SLOTS)
        cpl
        ld (hl),a
        inc hl
        in a,(port.PRIMARY_SLOTS)
        ld (hl),a
        ex de,hl
        ld a,(dos.RAM_SLOTS)
        call .far
        ld a,(dos.RAM_SLOTS + 1)
.far:   ld hl,bios.SLTTBL
        call select.table_entry
        inc de
        ld a,(hl)
        ld (de),a
        ret

; Tells `slots` whether some RAM is in an expanded slot other than page 3's, and `far_slots` where.
prepare_far_slots:
        ld a,(dos.RAM_SLOTS + 2)
        call .reach
        ld a,(dos.RAM_SLOTS + 1)
        call .reach
        ld (far_slots.swap.page_1),a
        ld a,(dos.RAM_SLOTS)
        call .reach
        ld (far_slots.swap.page_0),a
        ret
; Gives the primary register's value that shows slot A in page 3.
.reach: ld e,a
        call select.in_every_page
        ld hl,slots.game.primary
        xor (hl)
        and %11000000
        jr z,.near
        bit SLOT_EXPANDED_BIT,e
        jr z,.near
        ld (slots.has_far),a
.near:  xor (hl)
        ret

        IFN medium.IS_CARTRIDGE
; Finds how many segments the RAM of page 1 has beyond the game's four. Each gets its number, the low ones last, and
; the first that has lost it is an earlier one again.
count_segments:
        di
        ld a,(dos.RAM_SLOTS + 1)
        ld h,high mapper.WINDOW
        call select.slot
        ld hl,mapper.WINDOW + SEGMENT_PROBE
        xor a
.write: dec a
        out (mapper.PORT),a
        ld (hl),a
        jr nz,.write
.read:  inc a
        out (mapper.PORT),a
        cp (hl)
        jr nz,.counted
        cp cache.FIRST_SEGMENT + cache.MOST_SEGMENTS
        jr c,.read
.counted:
        ld b,a
        ld a,mapper.OWN_SEGMENT
        out (mapper.PORT),a
        ld a,(dos.VERSION)
        sub dos.FIRST_DOS_2
        cp dos.MINOR_VERSIONS
        ld a,b
        jr nc,.have_top
        sub dos.OWN_SEGMENTS
        ret c
.have_top:
        sub cache.FIRST_SEGMENT
        ret c
        ld (mapper.spare_segments),a
        ret
; In no page is anything there yet.
SEGMENT_PROBE EQU $0F00
        ENDIF

; A turbo R's other processor outruns the waits that the OPLL needs, and the bar's timing.
select_z80:
        ld a,(bios.MSXVER)
        cp bios.TURBO_R
        ret c
        ld a,%10000000                          ; the Z80, with the turbo lamp off
        jp bios.CHGCPU

check_vdp:
        ld a,(bios.MSXVER)
        or a
        jr z,too_small
        ld a,(bios.MODE)
        and bios.MODE_128K_VRAM
        ret nz
too_small:
        call select_bios
        ld hl,.text
        jp quit.stop_with_text
.text:  DZ "This game needs an MSX2\r\nwith 64 KB of RAM\r\nand 128 KB of VRAM."

        ENDMODULE
