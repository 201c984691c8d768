// The look of both outputs. The HTML page takes its own from report.css.
#import "data.typ": facts

#let figures = yaml("figures.yaml")
#let colours = (holds: rgb("#0072B2"), fails: rgb("#B34700"), inconclusive: rgb("#595959"))

// `paged` styles the body in the PDF; the HTML page gets an element of that class.
#let styled(class, paged, body, tag: "div") = context {
  if target() == "html" { html.elem(tag, attrs: (class: class), body) } else { paged(body) }
}
#let verdict(row) = styled(
  row.verdict,
  text.with(fill: colours.at(row.verdict), weight: "bold"),
  if row.measured == none { "not run" } else { row.verdict },
  tag: "span",
)
#let notice = styled.with("notice", block.with(fill: rgb("#FDEBD3"), inset: 8pt, width: 100%))
#let new-page() = context if target() != "html" { pagebreak(weak: true) }

// The look-up makes a name that figures.yaml does not declare an error.
#let caption-of(name) = figures.at(name.split(".").last()).caption
#let has-figure(name) = caption-of(name) != none and name in facts.figures
#let plot(name, width: 100%) = if has-figure(name) {
  let caption = caption-of(name)
  [#figure(image(name + ".svg", width: width, alt: caption), caption: caption)#label("fig-" + name)]
}
#let see(name) = if has-figure(name) [ (#ref(label("fig-" + name)))]

// `text-columns` are aligned left and the rest right.
#let data-table(header, rows, caption: none, text-columns: 1, widths: auto, size: 8.5pt) = {
  let body = table(
    columns: if widths == auto { header.len() } else { widths },
    align: (x, _) => if x < text-columns { left } else { right },
    stroke: none,
    inset: (x: 4.5pt, y: 2.6pt),
    table.hline(stroke: 0.7pt),
    table.header(..header.map(strong), table.hline(stroke: 0.4pt)),
    ..rows.flatten(),
    table.hline(stroke: 0.7pt),
  )
  let paged(body) = {
    set text(size: size)
    set par(justify: false)
    body
  }
  show figure: set block(breakable: rows.len() > 30)
  figure(styled("table text-" + str(text-columns), paged, body), caption: caption, kind: table)
}

#let article(title, body) = {
  set document(title: title, author: "The transductive-bayes project", date: none)
  set text(lang: "en", region: "gb", size: 10pt)
  set heading(numbering: "1.1")
  set math.equation(numbering: none)
  show figure.where(kind: table): set figure.caption(position: top)
  context if target() == "html" {
    html.elem("style", read("report.css"))
    body
  } else {
    let warning = if facts.synthetic { text(fill: colours.fails)[*Synthetic data*] }
    set page(paper: "a4", margin: (x: 2.1cm, y: 2cm), numbering: "1", header: warning)
    set par(justify: true)
    show heading: set block(above: 1.4em, below: 0.8em)
    show std.title: set text(size: 16pt)
    show figure: set block(spacing: 1.4em)
    show figure.caption: it => block(sticky: it.position == top, align(left, text(size: 9pt, it)))
    show raw: set text(size: 1.05em)
    body
  }
}
