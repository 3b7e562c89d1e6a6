<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<!-- The document that "Test this Word" works on, as Flat OPC. The server zips it. -->
<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">
  <pkg:part pkg:name="/_rels/.rels" pkg:contentType="application/vnd.openxmlformats-package.relationships+xml">
    <pkg:xmlData>
      <Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
        <Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/>
      </Relationships>
    </pkg:xmlData>
  </pkg:part>
  <pkg:part pkg:name="/word/_rels/document.xml.rels" pkg:contentType="application/vnd.openxmlformats-package.relationships+xml">
    <pkg:xmlData>
      <Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
        <Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/styles" Target="styles.xml"/>
        <Relationship Id="rId2" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/numbering" Target="numbering.xml"/>
      </Relationships>
    </pkg:xmlData>
  </pkg:part>
  <pkg:part pkg:name="/word/document.xml" pkg:contentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml">
    <pkg:xmlData>
      <w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
        <w:body>
          <w:p><w:pPr><w:jc w:val="center"/></w:pPr><w:r><w:t>linemend's test sample. Close it without saving when the test is done.</w:t></w:r></w:p>

          <!-- A first-line indent, as converters write it. -->
          <w:p><w:pPr><w:spacing w:after="0"/><w:ind w:left="420"/></w:pPr><w:r><w:t>The committee met on a wet morning in March and agreed that the work on the</w:t></w:r></w:p>
          <w:p><w:pPr><w:spacing w:after="0"/></w:pPr><w:r><w:t>river wall should begin as soon as the water had fallen far enough for the</w:t></w:r></w:p>
          <w:p><w:r><w:t>engineers to reach the old stones.</w:t></w:r></w:p>

          <!-- Manual line breaks, hyphenation and a link. -->
          <w:p>
            <w:r><w:t xml:space="preserve">The report that reached the </w:t></w:r>
            <w:hyperlink w:anchor="_top"><w:r><w:t>council</w:t></w:r></w:hyperlink>
            <w:r><w:t xml:space="preserve"> in the autumn gave a great deal of infor-</w:t><w:br/></w:r>
            <w:r><w:t>mation about the state of the bridges and the roads, and it asked the govern-</w:t><w:br/></w:r>
            <w:r><w:t>ment to pay for the repairs before the next winter came to the valley.</w:t></w:r>
          </w:p>

          <!-- A table. -->
          <w:tbl><w:tblPr/><w:tblGrid><w:gridCol w:w="8640"/></w:tblGrid><w:tr><w:tc>
          <w:tcPr><w:tcW w:w="8640" w:type="dxa"/></w:tcPr>
          <w:p><w:r><w:t>Nobody in the town could remember a time when the library had been closed for</w:t></w:r></w:p>
          <w:p><w:r><w:t>more than a week, and so the notice on its door was read with some alarm by</w:t></w:r></w:p>
          <w:p><w:r><w:t>all of those who passed it.</w:t></w:r></w:p>
          </w:tc></w:tr></w:tbl>

          <!-- The test types into this passage between the check and Apply. -->
          <w:p><w:r><w:t>When the harvest was over the farmers carried their grain down to the mill and</w:t></w:r></w:p>
          <w:p><w:r><w:t>waited in the yard for the miller to weigh it, talking all the while of the</w:t></w:r></w:p>
          <w:p><w:r><w:t>price that it would fetch.</w:t></w:r></w:p>

          <!-- An exact line height, which only a new paragraph mark can give. -->
          <w:p><w:pPr><w:spacing w:before="60" w:after="0" w:line="260" w:lineRule="exact"/></w:pPr><w:r><w:t>The ferry that had served the island for forty years was sold in the spring to</w:t></w:r></w:p>
          <w:p><w:pPr><w:spacing w:before="60" w:after="0" w:line="260" w:lineRule="exact"/></w:pPr><w:r><w:t>a company from the north, which promised to keep the fares as they were and to</w:t></w:r></w:p>
          <w:p><w:pPr><w:spacing w:before="60" w:after="0" w:line="260" w:lineRule="exact"/></w:pPr><w:r><w:t>add a second crossing.</w:t></w:r></w:p>

          <!-- A list item whose other lines are plain paragraphs. -->
          <w:p><w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr><w:r><w:t>The roof of the village hall must be repaired before the autumn, because the</w:t></w:r></w:p>
          <w:p><w:pPr><w:ind w:left="360"/></w:pPr><w:r><w:t>rain has already reached the beams and the builder will not answer for them</w:t></w:r></w:p>
          <w:p><w:pPr><w:ind w:left="360"/></w:pPr><w:r><w:t>through another winter.</w:t></w:r></w:p>

          <!-- For a better word. -->
          <w:p>
            <w:r><w:t xml:space="preserve">It was a </w:t></w:r>
            <w:r><w:rPr><w:b/></w:rPr><w:t>big</w:t></w:r>
            <w:r><w:t xml:space="preserve"> day.</w:t></w:r>
          </w:p>
          <w:sectPr>
            <w:pgSz w:w="11906" w:h="16838"/>
            <w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/>
          </w:sectPr>
        </w:body>
      </w:document>
    </pkg:xmlData>
  </pkg:part>
  <pkg:part pkg:name="/word/styles.xml" pkg:contentType="application/vnd.openxmlformats-officedocument.wordprocessingml.styles+xml">
    <pkg:xmlData>
      <w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
        <w:docDefaults>
          <w:rPrDefault><w:rPr><w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman"/><w:sz w:val="24"/></w:rPr></w:rPrDefault>
          <w:pPrDefault><w:pPr><w:spacing w:after="160"/></w:pPr></w:pPrDefault>
        </w:docDefaults>
        <w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>
      </w:styles>
    </pkg:xmlData>
  </pkg:part>
  <pkg:part pkg:name="/word/numbering.xml" pkg:contentType="application/vnd.openxmlformats-officedocument.wordprocessingml.numbering+xml">
    <pkg:xmlData>
      <w:numbering xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
        <w:abstractNum w:abstractNumId="0">
          <w:nsid w:val="4C4D3031"/>
          <w:lvl w:ilvl="0">
            <w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/>
            <w:pPr><w:ind w:left="360" w:hanging="360"/></w:pPr>
          </w:lvl>
        </w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
      </w:numbering>
    </pkg:xmlData>
  </pkg:part>
</pkg:package>
