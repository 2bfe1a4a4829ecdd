<?xml version="1.0" ?>
<!DOCTYPE msxconfig SYSTEM 'msxconfig2.dtd'>
<!-- An MSX made of free ROMs. msxkit fills in the words in braces. -->
<msxconfig>
  <info>
    <manufacturer>C-BIOS</manufacturer>
    <code>msxkit</code>
    <type>{type}</type>
  </info>
  <devices>
{slots}
    <PPI id="ppi">
      <io base="0xA8" num="4"/>
      <sound><volume>16000</volume></sound>
      <key_ghosting>false</key_ghosting>
    </PPI>
    <VDP id="VDP">
      <io base="0x98" num="4" type="O"/>
      <io base="0x98" num="2" type="I"/>
      <version>{vdp}</version>
      <vram>{vram}</vram>
    </VDP>
    <PSG id="PSG">
      <io base="0xA0" num="2" type="O"/>
      <io base="0xA2" num="1" type="I"/>
      <sound><volume>21000</volume></sound>
    </PSG>
    <RTC id="clock">
      <io base="0xB4" num="2" type="O"/>
      <io base="0xB5" num="1" type="I"/>
      <sramname>msxkit.cmos</sramname>
    </RTC>
  </devices>
</msxconfig>
