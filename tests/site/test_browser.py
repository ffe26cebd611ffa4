import re

import pytest
from playwright.sync_api import expect

SHUFFLE = "ops/gpu.shuffle.html"


def test_a_page_has_its_sections_in_order_and_highlights_mlir(page):
    page.goto(SHUFFLE)
    headings = [text.rstrip("¶") for text in page.locator("article :is(h1, h2)").all_text_contents()]
    order = [
        "gpu.shuffle",
        "Syntax",
        "Meaning",
        "Operands and results",
        "Rules",
        "Examples",
        "Lowering",
        "Support",
    ]
    assert [heading for heading in headings if heading in order] == order
    expect(page.locator(".syntax .nf").first).to_have_text("shuffle")


@pytest.mark.parametrize(
    ("error", "rule"),
    [
        (
            "a.mlir:7:12: error: 'gpu.shuffle' op operand #2 must be 32-bit signless integer, but got 'i64'",
            r"gpu\.shuffle\.html.*#operand-width",
        ),
        (
            "custom op 'gpu.shuffle' expected ::mlir::gpu::ShuffleMode to be one of: xor, up",
            r"gpu\.shuffle\.html.*#known-mode",
        ),
        (
            "<stdin>:4:3: error: Trying to map to fewer GPU threads than loop iterations",
            r"map_forall_to_blocks\.html.*#(enough-units|positive-sizes)",
        ),
    ],
)
def test_search_leads_from_a_pasted_error_to_its_rule(page, error, rule):
    page.goto("index.html")
    page.get_by_role("textbox", name="Search").click()
    page.keyboard.insert_text(error)
    page.keyboard.press("End")
    first = page.locator(".md-search-result__item").first
    expect(first).to_be_visible(timeout=20_000)
    links = [link.get_attribute("href") for link in first.locator("a").all()[:3]]
    assert any(re.search(rule, link) for link in links), links


def test_tabs_show_the_output_for_each_target(page):
    page.goto(SHUFFLE)
    nvvm, rocdl = (
        page.locator(".after", has_text=op).first for op in ("nvvm.shfl.sync", "rocdl.ds_bpermute")
    )
    expect(nvvm).to_be_visible()
    expect(rocdl).to_be_hidden()
    page.locator(".tabbed-labels").get_by_text("ROCDL").click()
    expect(rocdl).to_be_visible()
    expect(nvvm).to_be_hidden()


def test_an_anchor_leads_to_a_rule_with_its_error_and_its_mend(page):
    page.goto(f"{SHUFFLE}#known-mode")
    expect(page.locator("#known-mode")).to_be_in_viewport()
    expect(page.locator("#known-mode ~ .refused .hll").first).to_contain_text("butterfly")
    expect(page.locator("#known-mode ~ .error").first).to_contain_text("to be one of: xor, up, down, idx")
    expect(page.locator("#known-mode ~ .accepted").first).to_contain_text("gpu.shuffle xor")


def test_the_matrix_leads_to_variants_and_then_to_the_run(page):
    page.goto("support/index.html")
    measured, unmeasured = (
        page.locator(".matrix tr", has=page.get_by_text(name, exact=True))
        for name in ("gpu.shuffle", "gpu.rotate")
    )
    assert {cell.get_attribute("class") for cell in unmeasured.locator("td").all()} == {"not-run"}
    expect(unmeasured.locator("td").first).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(measured.locator("td").first).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.locator("#not-executed ~ div table").first).to_contain_text("gpu.shuffle")

    measured.locator("a[href$='#lowering-nvvm']").first.click()
    expect(page.locator("#lowering-nvvm")).to_be_in_viewport()
    page.locator("#lowering-nvvm + div tr", has_text="mode=xor").locator("td.pass a").first.click()
    expect(page.locator(":target")).to_contain_text("compiler")


def test_a_picture_follows_the_reference_and_the_theme(page):
    fills = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        page.goto(SHUFFLE)
        panel = page.get_by_role("img", name="up, offset 2")
        assert panel.locator("text").all_text_contents()[1::2] == list("??012345")
        fills.add(panel.locator("rect").first.evaluate("box => getComputedStyle(box).fill"))
        page.evaluate("localStorage.clear()")
    assert len(fills) == 2


def test_a_pipeline_is_shown_pass_by_pass(page):
    page.goto("pipelines/gpu-lower-to-nvvm-pipeline.html")
    step = page.locator("details", has=page.locator("summary", has_text="convert-gpu-to-nvvm"))
    step.locator("summary").click(position={"x": 10, "y": 10})
    expect(step.locator(".hll", has_text="nvvm.read.ptx.sreg.tid.x")).to_be_visible()
    expect(step.locator(".c", has_text="gpu.thread_id")).to_be_visible()


def test_no_page_is_wider_than_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    for name in (SHUFFLE, "support/index.html", "support/defects.html", "tests/gpu.shuffle.html"):
        page.goto(name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, name
