<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/ballast/data">
    <file>default.rules</file>
    <file>findings.css</file>
  </gresource>
</gresources>
