<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="ballast">
  <schema id="org.ballast.Ballast" path="/org/ballast/Ballast/">
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>The paths of the profiles that were last opened, newest first</summary>
    </key>
    <key name="recent-names" type="a{ss}">
      <default>{}</default>
      <summary>The names of those profiles, by their paths</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>The width and height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="open-on-overview" type="b">
      <default>true</default>
      <summary>Whether a profile opens on the Overview, and not on a tree view</summary>
    </key>
    <key name="library" type="ay">
      <default>b''</default>
      <summary>The file of the library that was chosen, or nothing for the default one</summary>
    </key>
    <key name="show-library" type="b">
      <default>false</default>
      <summary>Whether the library’s sidebar is shown</summary>
    </key>
    <key name="library-width" type="i">
      <default>250</default>
      <summary>The width of the library’s sidebar</summary>
    </key>
    <key name="show-side-pane" type="b">
      <default>true</default>
      <summary>Whether the selected row’s chart is shown beside the table</summary>
    </key>
    <key name="names-width" type="i">
      <default>0</default>
      <summary>The width that the names in a tree keep, or 0 for the usual one</summary>
    </key>
    <key name="side-pane-width" type="i">
      <default>390</default>
      <summary>The width of the side pane</summary>
    </key>
    <key name="source-pane-width" type="i">
      <default>480</default>
      <summary>The width of the side pane when it has source to show</summary>
    </key>
    <key name="large-source" type="b">
      <default>false</default>
      <summary>Whether the side pane is wide, and shows the source alone</summary>
    </key>
    <key name="large-source-width" type="i">
      <default>720</default>
      <summary>The width of the side pane while the source is large</summary>
    </key>
    <key name="show-chart" type="b">
      <default>true</default>
      <summary>Whether the per-thread chart stands above the source</summary>
    </key>
    <key name="show-statistics" type="b">
      <default>false</default>
      <summary>Whether the statistics stand above the source, instead of the chart</summary>
    </key>
    <key name="chart-share" type="d">
      <range min="0" max="1"/>
      <default>0.45</default>
      <summary>How much of the side pane’s height the chart has above the source</summary>
    </key>
    <key name="show-child-calls" type="b">
      <default>false</default>
      <summary>Whether the tables have a column of child calls</summary>
    </key>
    <key name="chosen-columns" type="a(su)">
      <default>[]</default>
      <summary>The metrics whose columns were chosen, newest first: 1 for inclusive, 2 for exclusive, 3 for both</summary>
    </key>
    <key name="compare-calls" type="b">
      <default>false</default>
      <summary>Whether a comparison has columns of calls</summary>
    </key>
    <key name="compare-both-sides" type="b">
      <default>true</default>
      <summary>Whether a comparison of two trials has both inclusive and exclusive columns</summary>
    </key>
    <key name="compare-both-sides-of-many" type="b">
      <default>false</default>
      <summary>Whether a comparison of more than two trials has both inclusive and exclusive columns</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Whether the window is light or dark, or follows the desktop</summary>
    </key>
    <key name="show-flame-graph" type="b">
      <default>false</default>
      <summary>Whether a flame graph is shown below the table</summary>
    </key>
    <key name="search-mode" type="s">
      <choices>
        <choice value="text"/>
        <choice value="glob"/>
        <choice value="regex"/>
      </choices>
      <default>'text'</default>
      <summary>How a search among the rows is read</summary>
    </key>
    <key name="unit" type="s">
      <choices>
        <choice value="auto"/>
        <choice value="seconds"/>
        <choice value="milliseconds"/>
        <choice value="microseconds"/>
        <choice value="unscaled"/>
      </choices>
      <default>'auto'</default>
      <summary>The unit in which values are written</summary>
    </key>
    <key name="editor" type="s">
      <default>'default'</default>
      <summary>The editor in which source files are opened</summary>
    </key>
    <key name="editor-command" type="s">
      <default>''</default>
      <summary>Your own command for opening a source file</summary>
    </key>
    <key name="flame-color" type="s">
      <choices>
        <choice value="module"/>
        <choice value="imbalance"/>
      </choices>
      <default>'module'</default>
      <summary>What the colours of the flame graph stand for</summary>
    </key>
    <key name="chart-order" type="s">
      <choices>
        <choice value="rank"/>
        <choice value="value"/>
      </choices>
      <default>'rank'</default>
      <summary>The order of the bars in the per-thread chart</summary>
    </key>
  </schema>
</schemalist>
