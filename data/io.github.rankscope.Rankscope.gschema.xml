<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="io.github.rankscope.Rankscope" path="/io/github/rankscope/Rankscope/">
    <key name="window-size" type="(ii)">
      <default>(1400, 820)</default>
      <summary>Width and height of the window</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="show-runs" type="b">
      <default>true</default>
      <summary>Whether the list of runs is shown</summary>
    </key>
    <key name="show-details" type="b">
      <default>true</default>
      <summary>Whether the details pane is shown</summary>
    </key>
    <key name="runs-width" type="i">
      <default>195</default>
      <summary>Width of the list of runs</summary>
    </key>
    <key name="details-width" type="i">
      <default>330</default>
      <summary>Width of the details pane</summary>
    </key>
    <key name="chart-share" type="d">
      <default>0.52</default>
      <summary>The largest share of the height that the chart takes above the interval table</summary>
    </key>
    <key name="steps-share" type="d">
      <default>0.76</default>
      <summary>The largest share of the height that the chart takes on the Steps page</summary>
    </key>
    <key name="columns" type="as">
      <default>['mean_share', 'mean_own_time', 'time', 'mean_calls', 'efficiency', 'load_balance']</default>
      <summary>Ids of the interval table's columns after the mean time, in order</summary>
    </key>
    <key name="dark" type="b">
      <default>false</default>
      <summary>Whether to prefer a dark style to that of the desktop</summary>
    </key>
    <key name="export-width" type="i">
      <range min="100" max="10000"/>
      <default>1600</default>
      <summary>Width of exported charts, in pixels</summary>
    </key>
    <key name="export-height" type="i">
      <range min="100" max="10000"/>
      <default>900</default>
      <summary>Height of exported charts, in pixels</summary>
    </key>
    <key name="export-paper-width" type="d">
      <default>86</default>
      <summary>Width of exported charts on paper, in millimetres</summary>
    </key>
    <key name="export-paper-height" type="d">
      <default>60</default>
      <summary>Height of exported charts on paper, in millimetres</summary>
    </key>
    <key name="export-unit" type="s">
      <default>'px'</default>
      <summary>The unit of an exported chart’s size: px, mm or in</summary>
    </key>
    <key name="export-format" type="s">
      <default>'png'</default>
      <summary>The format of exported charts: png, svg or pdf</summary>
    </key>
    <key name="export-dpi" type="i">
      <default>300</default>
      <summary>Dots per inch of a PNG whose size is in millimetres or inches</summary>
    </key>
    <key name="export-font-size" type="d">
      <default>0</default>
      <summary>The size of an exported chart’s labels; 0 to suit the chart’s size</summary>
    </key>
    <key name="source-folder" type="ay">
      <default>b''</default>
      <summary>The folder in which to search for source files</summary>
    </key>
    <key name="encoding" type="s">
      <default>''</default>
      <summary>The encoding of text files that have no byte-order mark; empty for UTF-8</summary>
    </key>
  </schema>
</schemalist>
