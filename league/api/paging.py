from pydantic import BaseModel, Field

PAGE = 100
FURTHEST = 1_000_000


class Paging(BaseModel):
    limit: int = Field(PAGE, ge=1, description=f"Asking for more than {PAGE} gets {PAGE}.")
    offset: int = Field(0, ge=0, le=FURTHEST, description="How many items to skip.")

    @property
    def size(self) -> int:
        return min(self.limit, PAGE)

    @property
    def window(self) -> slice:
        return slice(self.offset, self.offset + self.size)


class Page(BaseModel):
    count: int = Field(description="How many items there are on all pages together.")
